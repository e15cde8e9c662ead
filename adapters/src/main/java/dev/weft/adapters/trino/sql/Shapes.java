package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;

/** Refuses the shapes of plans that can be written, but that Trino's planner may reject. */
final class Shapes {
    private Shapes() {}

    static void check(RelNode node) {
        // Intervals may be passed along, but not compared or united.
        if (node instanceof Aggregate || node instanceof SetOp) {
            Types.fields(node.getRowType()).forEach(field -> TrinoSql.typeName(field.type()));
        }
        if (node instanceof Recursion || node instanceof Recursion.Previous) {
            throw TrinoSql.lacks("recursion without a fixed depth");
        } else if (node instanceof Lateral lateral
                && !lateral.query().getOperands().isEmpty()) {
            throw TrinoSql.lacks("general LATERAL join");
        } else if (node instanceof Join join && SubQuery.occursIn(join.getCondition())) {
            throw TrinoSql.lacks("sub-queries in the condition of a join");
        } else if (node instanceof Project project && project.containsOver()) {
            windows(project).forEach(Shapes::checkWindow);
        } else if (node instanceof Aggregate aggregate) {
            aggregate.getAggCallList().stream()
                    .filter(call -> Set.of("mode", "percentile_disc")
                            .contains(call.getAggregation().getName()))
                    .forEach(call -> checkOrdered(call.getType()));
        }
    }

    static void checkOrdered(RelDataType type) {
        if (Types.of(type).kind() == Kind.ARRAY) {
            throw TrinoSql.lacks("order for arrays that may hold NULL");
        }
    }

    static void check(RexCall call) {
        if (!RexUtil.isNullLiteral(call, true)) {
            call.getOperands().forEach(operand -> TrinoSql.typeName(Types.of(operand.getType())));
        }
        if (!(call.getOperator() instanceof SubQuery query)) {
            return;
        }
        List<RexNode> operands = call.getOperands();
        boolean isIn = query.use() == SubQuery.Use.IN;
        if (isIn) {
            RelDataType tested = operands.get(operands.size() - 1).getType();
            if (TrinoComparisons.isFloat(tested) || Types.of(tested).kind() == Kind.ARRAY) {
                throw TrinoSql.lacks("IN that finds NaN, or an array that holds NULL");
            }
        }
        if (operands.size() > (isIn ? 1 : 0)
                && (operands.stream().anyMatch(operand -> SubQuery.occursIn(operand) || RexOver.containsOver(operand))
                        || !onlyFilters(query.plan(), query.use() == SubQuery.Use.SCALAR))) {
            throw TrinoSql.lacks("sub-query that uses the outer row other than in one plain WHERE");
        }
    }

    /** Whether the outer row is used only in a last filter, under the one aggregate that a scalar needs. */
    private static boolean onlyFilters(RelNode node, boolean needsAggregate) {
        if (node instanceof Project project) {
            return !project.containsOver()
                    && project.getProjects().stream().noneMatch(term -> SubQuery.occursIn(term) || usesOuterRow(term))
                    && onlyFilters(project.getInput(), needsAggregate);
        } else if (node instanceof Aggregate aggregate) {
            return needsAggregate
                    && aggregate.getGroupSet().isEmpty()
                    && aggregate.getGroupSets().size() == 1
                    && aggregate.getAggCallList().stream()
                            .allMatch(call -> call.getCollation().getKeys().isEmpty())
                    && onlyFilters(aggregate.getInput(), false);
        }
        return !needsAggregate
                && node instanceof Filter filter
                && !SubQuery.occursIn(filter.getCondition())
                && isClosed(filter.getInput());
    }

    private static boolean isClosed(RelNode node) {
        OuterValues search = new OuterValues();
        node.accept(search);
        return !search.found && node.getInputs().stream().allMatch(Shapes::isClosed);
    }

    private static boolean usesOuterRow(RexNode term) {
        OuterValues search = new OuterValues();
        term.accept(search);
        return search.found;
    }

    private static void checkWindow(RexOver over) {
        RexWindow window = over.getWindow();
        if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
            throw TrinoSql.lacks("EXCLUDE in a window");
        } else if (over.isA(Set.of(SqlKind.LAG, SqlKind.LEAD)) && (window.orderKeys.isEmpty() || !looksOneWay(over))) {
            throw TrinoSql.lacks("lag or lead without ORDER BY, or by a distance that may be negative");
        } else if (SubQuery.occursIn(over)) {
            throw TrinoSql.lacks("sub-queries in a window");
        }
    }

    private static boolean looksOneWay(RexOver over) {
        List<RexNode> operands = over.getOperands();
        return operands.size() < 2 || (Literals.valueIfConstant(operands.get(1)) instanceof Long rows && rows >= 0);
    }

    static List<RexOver> windows(Project project) {
        List<RexOver> found = new ArrayList<>();
        project.accept(new RexShuttle() {
            @Override
            public RexNode visitOver(RexOver over) {
                found.add(over);
                return over;
            }
        });
        return found;
    }

    private static final class OuterValues extends RexShuttle {
        private boolean found;

        @Override
        public RexNode visitDynamicParam(RexDynamicParam parameter) {
            found = true;
            return parameter;
        }
    }
}
