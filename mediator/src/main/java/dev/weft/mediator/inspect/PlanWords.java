package dev.weft.mediator.inspect;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.mediator.output.ValueText;
import dev.weft.mediator.planner.RemoteScan;
import dev.weft.mediator.sql.ColumnLabels;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlBinaryOperator;
import org.apache.calcite.sql.SqlKind;
import org.apache.commons.lang3.StringUtils;

/** Says briefly what an operator of the engine does, with the names that its columns have in the sources. */
public final class PlanWords {
    private static final int LONGEST = 240;

    private PlanWords() {}

    public static String title(RelNode node) {
        if (node instanceof Join join) {
            return StringUtils.capitalize(join.getJoinType().lowerName) + " join";
        } else if (node instanceof Aggregate aggregate) {
            return aggregate.getAggCallList().isEmpty() ? "Distinct" : "Aggregate";
        } else if (node instanceof Sort sort) {
            return sort.getCollation().getKeys().isEmpty() ? "Limit" : "Sort";
        } else if (node instanceof Project) {
            return "Compute";
        } else if (node instanceof LocalScan) {
            return "Rows kept by Weft";
        }
        return StringUtils.substringAfterLast("Logical" + node.getRelTypeName(), "Logical");
    }

    /** Copying a column or adding a constant is not worth a word. */
    public static boolean computes(RexNode expression) {
        return !(expression instanceof RexInputRef)
                && (SubQuery.occursIn(expression) || !RexUtil.isConstant(expression));
    }

    public static String code(RelNode node) {
        return StringUtils.abbreviate(whole(node), LONGEST);
    }

    private static String whole(RelNode node) {
        if (node instanceof Join join) {
            return text(join.getCondition(), node);
        } else if (node instanceof Filter filter) {
            return text(filter.getCondition(), node);
        } else if (node instanceof Project project) {
            return list(
                    project.getProjects().stream().filter(PlanWords::computes).map(it -> text(it, node)));
        } else if (node instanceof Aggregate aggregate) {
            return list(aggregate.getAggCallList().stream().map(call -> text(call, node)))
                    + clause(
                            " by ",
                            list(aggregate.getGroupSet().asList().stream().map(key -> input(node, key))));
        } else if (node instanceof Sort sort) {
            return list(sort.getCollation().getFieldCollations().stream()
                            .map(key ->
                                    input(node, key.getFieldIndex()) + (key.direction.isDescending() ? " desc" : "")))
                    + (sort.fetch == null ? "" : " limit " + text(sort.fetch, node));
        }
        return "";
    }

    private static String text(AggregateCall call, RelNode node) {
        return lower(call.getAggregation().getName()) + "(" + (call.isDistinct() ? "distinct " : "")
                + (call.getArgList().isEmpty()
                        ? "*"
                        : list(call.getArgList().stream().map(at -> input(node, at)))) + ")";
    }

    private static String text(RexNode expression, RelNode node) {
        if (expression instanceof RexInputRef field) {
            return input(node, field.getIndex());
        } else if (Literals.isConstant(expression)) {
            Object value = Literals.value(expression);
            return value == null ? "NULL" : value instanceof String text ? "'" + text + "'" : ValueText.of(value);
        } else if (!(expression instanceof RexCall call)) {
            return "outer value";
        } else if (SubQuery.of(call).isPresent()) {
            return "(sub-query)";
        } else {
            String name = lower(call.getOperator().getName());
            boolean isInfix = isInfix(call);
            Stream<String> operands = call.getOperands().stream()
                    .map(operand -> isInfix && needsBrackets(operand, call)
                            ? "(" + text(operand, node) + ")"
                            : text(operand, node));
            return isInfix ? operands.collect(Collectors.joining(" " + name + " ")) : name + "(" + list(operands) + ")";
        }
    }

    private static boolean isInfix(RexCall call) {
        return call.getOperands().size() > 1
                && (call.getOperator() instanceof SqlBinaryOperator
                        || !Character.isLetter(call.getOperator().getName().charAt(0)));
    }

    private static boolean needsBrackets(RexNode operand, RexCall within) {
        boolean joinsConditions = within.isA(SqlKind.AND) || within.isA(SqlKind.OR);
        return operand instanceof RexCall call && isInfix(call) && (!joinsConditions || call.isA(SqlKind.OR));
    }

    /** The name of a field that a node reads, where its inputs' fields are counted through. */
    private static String input(RelNode node, int field) {
        int width = node.getInput(0).getRowType().getFieldCount();
        return field < width ? output(node.getInput(0), field) : output(node.getInput(1), field - width);
    }

    /** Optimising keeps no names, so they are looked for further down. */
    private static String output(RelNode node, int field) {
        if (node instanceof RemoteScan scan) {
            return output(scan.pushed(), field);
        } else if (node instanceof Project project) {
            return project.getProjects().get(field) instanceof RexInputRef copied
                    ? input(node, copied.getIndex())
                    : ownName(node, field);
        } else if (node instanceof Aggregate aggregate) {
            int keys = aggregate.getGroupCount();
            return field < keys
                    ? input(node, aggregate.getGroupSet().nth(field))
                    : text(aggregate.getAggCallList().get(field - keys), node);
        }
        return node instanceof Join || node instanceof Filter || node instanceof Sort || node instanceof SetOp
                ? input(node, field)
                : ownName(node, field);
    }

    private static String ownName(RelNode node, int field) {
        String name = node.getRowType().getFieldNames().get(field);
        return name.contains("$") ? "computed" : ColumnLabels.label(name);
    }

    private static String clause(String word, String rest) {
        return rest.isEmpty() ? "" : word + rest;
    }

    private static String list(Stream<String> parts) {
        return parts.collect(Collectors.joining(", "));
    }

    private static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
