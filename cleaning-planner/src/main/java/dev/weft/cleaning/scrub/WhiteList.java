package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.scrub.RuleFormulas.columns;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/** The values that a check allows one column, as in {@code city IN (...)}. */
final class WhiteList {
    private final Set<Integer> columns = new HashSet<>();
    private final List<RexNode> constants = new ArrayList<>();
    private final List<RelNode> queries = new ArrayList<>();

    private WhiteList() {}

    static Optional<WhiteList> of(Constraint constraint) {
        WhiteList list = new WhiteList();
        if (constraint instanceof Check check) {
            list.collect(check.condition());
        }
        return Optional.of(list).filter(found -> found.columns.size() == 1);
    }

    private void collect(RexNode condition) {
        if (!(condition instanceof RexCall test)) {
            return;
        }
        List<RexNode> operands = test.getOperands();
        if (test.isA(SqlKind.AND) || test.isA(SqlKind.OR)) {
            operands.forEach(this::collect);
            return;
        }
        if (operands.isEmpty() || !isColumn(operands.get(0))) {
            return;
        }
        List<RexNode> others = operands.subList(1, operands.size());
        Optional<SubQuery> query = SubQuery.of(test).filter(it -> it.use() == SubQuery.Use.IN && others.isEmpty());
        boolean isListed = (Function.is(test, Comparisons.IN) || test.isA(SqlKind.EQUALS))
                && others.stream().allMatch(Literals::isConstant);
        if (query.isPresent() || isListed) {
            columns.addAll(columns(operands.get(0)).asList());
            constants.addAll(others);
            query.ifPresent(it -> queries.add(it.plan()));
        }
    }

    /** A comparison may have converted the column. */
    private static boolean isColumn(RexNode term) {
        return term instanceof RexInputRef
                || (term instanceof RexCall conversion
                        && conversion.isA(Set.of(SqlKind.CAST, SqlKind.SAFE_CAST, SqlKind.COALESCE))
                        && conversion.getOperands().stream().allMatch(WhiteList::isColumn));
    }

    int column() {
        return columns.iterator().next();
    }

    /** Each value once, as text. */
    RelNode values(PlanRunner runner) {
        RelBuilder b = runner.builder();
        queries.forEach(query -> b.push(query).project(asText(b.field(0))));
        if (!constants.isEmpty()) {
            b.push(literally(b, constants)).project(asText(b.field(0)));
        }
        b.union(true, queries.size() + (constants.isEmpty() ? 0 : 1));
        return b.filter(call("is not null", b.field(0))).distinct().build();
    }

    private static RelNode literally(RelBuilder b, List<RexNode> values) {
        RelDataType row = Types.rowType(List.of(new Field("value", DataType.TEXT)));
        return b.values(
                        values.stream()
                                .map(Literals::value)
                                .filter(Objects::nonNull)
                                .map(value -> List.of((RexLiteral) Literals.text(
                                        value instanceof BigDecimal number
                                                ? number.toPlainString()
                                                : value.toString())))
                                .toList(),
                        row)
                .build();
    }
}
