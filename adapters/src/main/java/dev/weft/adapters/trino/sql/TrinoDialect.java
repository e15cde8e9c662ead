package dev.weft.adapters.trino.sql;

import com.google.common.collect.ImmutableMap;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.FunctionTable;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Templates;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Trino's SQL, bent to PostgreSQL's meaning. {@code functions.txt} has PostgreSQL's functions and
 * {@code cleaning-functions.txt} Weft's own. A template may call {@link Routines}.
 */
final class TrinoDialect implements Dialect {
    private static final Templates TEMPLATES = new Templates(
            tables("functions.txt", "cleaning-functions.txt"),
            type -> TrinoSql.typeName(Types.of(type)),
            signature -> "Trino has no exact " + CallNames.of(signature));
    private static final TrinoBinder BINDER = new TrinoBinder(TEMPLATES);
    private static final TrinoCasts CASTS = new TrinoCasts();

    private final TrinoSql.Leaves leaves;
    private final Capacity capacity = new Capacity();

    TrinoDialect(TrinoSql.Leaves leaves) {
        this.leaves = leaves;
    }

    static Map<String, String> tables(String general, String cleaning) {
        return ImmutableMap.<String, String>builder()
                .putAll(FunctionTable.read(TrinoDialect.class, general))
                .putAll(FunctionTable.read(TrinoDialect.class, cleaning))
                .buildOrThrow();
    }

    @Override
    public Relation relation(RelNode leaf, String alias) {
        return leaves.relation(leaf, alias);
    }

    @Override
    public String literal(@Nullable Object value, RelDataType type) {
        // A plan has such a NULL in place of a column that nothing uses.
        boolean isUnused = value == null && Types.of(type).equals(DataType.INTERVAL);
        return TrinoSql.literal(value, isUnused ? DataType.TEXT : Types.of(type));
    }

    @Override
    public String cast(String operand, RelDataType from, RelDataType to, boolean orNull) {
        return BINDER.fill(CASTS.template(from, to, orNull), List.of(operand), to);
    }

    @Override
    public Templates templates() {
        return TEMPLATES;
    }

    @Override
    public String call(RexCall call, List<String> operands) {
        if (Function.is(call, "fingerprint")) {
            return BINDER.fill(TEMPLATES.find(call), List.of(rowText(call, operands)), call.getType());
        } else if (Function.is(call, "row_text")) {
            return rowText(call, operands);
        }
        return BINDER.fill(
                TrinoComparisons.template(call).orElseGet(() -> TEMPLATES.find(call)), operands, call.getType());
    }

    @Override
    public RexCall restated(RexCall call) {
        RexCall restated = ConstantOperands.restated(call);
        Shapes.check(restated);
        return restated;
    }

    @Override
    public RelNode restated(RelNode node) {
        return RowOrder.restated(Laterals.restated(node));
    }

    @Override
    public void check(RelNode node) {
        Shapes.check(node);
        capacity.add(node);
    }

    @Override
    public String ordered(String value, RelDataType type) {
        Shapes.checkOrdered(type);
        return value;
    }

    @Override
    public String truthTest(String operand, SqlKind test) {
        return switch (test) {
            case IS_TRUE -> "coalesce(" + operand + ", FALSE)";
            case IS_NOT_TRUE -> "(NOT coalesce(" + operand + ", FALSE))";
            case IS_FALSE -> "(NOT coalesce(" + operand + ", TRUE))";
            default -> "coalesce(" + operand + ", TRUE)";
        };
    }

    @Override
    public String limit(@Nullable Object fetch, @Nullable Object offset) {
        if (Stream.of(fetch, offset)
                        .mapToDouble(rows -> rows instanceof Number number ? number.doubleValue() : 0)
                        .sum()
                > Integer.MAX_VALUE) {
            throw TrinoSql.lacks("LIMIT or OFFSET beyond " + Integer.MAX_VALUE + " rows");
        }
        return (offset == null ? "" : " OFFSET " + offset) + (fetch == null ? "" : " LIMIT " + fetch);
    }

    @Override
    public boolean unnestsInFrom() {
        return true;
    }

    @Override
    public boolean allowsInJoin(String condition) {
        return !condition.contains("(SELECT ");
    }

    private static String rowText(RexCall call, List<String> operands) {
        List<String> elements = new ArrayList<>();
        for (int i = 0; i < operands.size(); i++) {
            RelDataType type = call.getOperands().get(i).getType();
            elements.add(BINDER.fill(JsonSpelling.template(Types.of(type)), List.of(operands.get(i)), type));
        }
        return JsonSpelling.row(elements);
    }
}
