package dev.weft.mediator.planner;

import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.RangeJoins;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.Unnest;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** Guesses how many rows and different values the parts of a plan have. Columns are taken to be independent. */
public final class Estimates {
    private static final double UNKNOWN_ROWS = 100_000;
    private static final double UNKNOWN_SHARE = 0.33;
    private static final double PATTERN_SHARE = 0.1;
    private static final double ELEMENTS = 5;

    /** Testing each row against so many ranges costs about as much as fetching it. */
    private static final double FEW_RANGES = 100;

    private final java.util.function.Function<TableSchema, TableStatistics> statistics;
    private final Map<RelNode, Double> rows = new HashMap<>();
    private final Map<List<Object>, Double> distinct = new HashMap<>();

    public Estimates(java.util.function.Function<TableSchema, TableStatistics> statistics) {
        this.statistics = statistics;
    }

    public double rows(RelNode node) {
        Double known = rows.get(node);
        if (known == null) {
            known = Math.max(1, countRows(node));
            rows.put(node, known);
        }
        return known;
    }

    /** Whether the plan has a join on a range for which trying every pair is too slow. */
    boolean hasLargeRangeJoin(RelNode plan) {
        return RangeJoins.occurIn(plan, input -> rows(input) > FEW_RANGES);
    }

    private double countRows(RelNode node) {
        if (node instanceof TableScan) {
            return statistics(node).rows().orElse(UNKNOWN_ROWS);
        } else if (node instanceof RemoteScan scan) {
            return rows(scan.pushed());
        } else if (node instanceof LocalScan scan) {
            return scan.rows();
        } else if (node instanceof CleaningOperator operator) {
            return operator.rows(this::rows);
        } else if (node instanceof Values values) {
            return values.getTuples().size();
        } else if (node instanceof Filter filter) {
            return rows(filter.getInput()) * share(filter.getInput(), filter.getCondition());
        } else if (node instanceof Join join) {
            return joinRows(join);
        } else if (node instanceof Aggregate aggregate) {
            return distinct(aggregate.getInput(), Nodes.fields(aggregate.getInput(), aggregate.getGroupSet()));
        } else if (node instanceof Sort sort && sort.fetch != null) {
            return Math.min(
                    rows(sort.getInput()), RexLiteral.numberValue(sort.fetch).doubleValue());
        } else if (node instanceof Union) {
            return node.getInputs().stream().mapToDouble(this::rows).sum();
        }
        return node.getInputs().isEmpty()
                ? UNKNOWN_ROWS
                : rows(node.getInput(0)) * (node instanceof Unnest ? ELEMENTS : 1);
    }

    private double joinRows(Join join) {
        List<Terms.Equality> keys = Terms.equalities(join);
        double left = rows(join.getLeft());
        double right = rows(join.getRight());
        double leftKeys =
                distinct(join.getLeft(), keys.stream().map(Terms.Equality::left).toList());
        double rightKeys = distinct(
                join.getRight(), keys.stream().map(Terms.Equality::right).toList());
        double matches = left * right / Math.max(leftKeys, rightKeys);
        return switch (join.getJoinType()) {
            case SEMI -> left * Math.min(1, rightKeys / leftKeys);
            case ANTI -> left;
            case LEFT -> Math.max(matches, left);
            case RIGHT -> Math.max(matches, right);
            case FULL -> Math.max(matches, Math.max(left, right));
            default -> matches;
        };
    }

    private double share(RelNode input, RexNode condition) {
        if (!(condition instanceof RexCall call)) {
            return UNKNOWN_SHARE;
        }
        List<RexNode> operands = call.getOperands();
        DoubleStream shares = operands.stream().mapToDouble(operand -> share(input, operand));
        if (Function.is(call, Comparisons.IN)) {
            return Math.min(1, (operands.size() - 1) * oneValue(input, operands.get(0)));
        }
        return switch (call.getKind()) {
            case AND -> shares.reduce(1, (a, b) -> a * b);
            case OR -> shares.reduce(0, (a, b) -> a + b - a * b);
            case NOT -> Math.max(PATTERN_SHARE, 1 - shares.sum());
            case EQUALS ->
                oneValue(input, operands.get(Terms.fields(operands.get(0)).isEmpty() ? 1 : 0));
            case NOT_EQUALS, IS_NOT_NULL -> 1 - PATTERN_SHARE;
            case IS_NULL -> PATTERN_SHARE;
            default -> Function.is(call, "like") || Function.is(call, "ilike") ? PATTERN_SHARE : UNKNOWN_SHARE;
        };
    }

    private double oneValue(RelNode input, RexNode term) {
        return term instanceof RexInputRef ? 1 / distinct(input, List.of(term)) : PATTERN_SHARE;
    }

    /** The number of different combinations of some expressions over a node's rows. */
    public double distinct(RelNode node, List<RexNode> terms) {
        double combinations = terms.stream()
                .distinct()
                .mapToDouble(term -> distinctOf(node, term))
                .reduce(1, (a, b) -> a * b);
        return Math.max(1, Math.min(combinations, rows(node)));
    }

    private double distinctOf(RelNode node, RexNode term) {
        if (term instanceof RexInputRef field) {
            List<Object> key = List.of(node, field.getIndex());
            Double known = distinct.get(key);
            if (known == null) {
                known = Math.min(rows(node), countDistinct(node, field));
                distinct.put(key, known);
            }
            return known;
        }
        if (term.getType().getSqlTypeName() == SqlTypeName.BOOLEAN) {
            return 2;
        }
        double inputs = distinctInputs(node, term);
        // A cast keeps values apart; what people group by otherwise, such as a month or a prefix, merges many.
        return term.isA(SqlKind.CAST) ? inputs : Math.sqrt(inputs);
    }

    private double distinctInputs(RelNode node, RexNode term) {
        return distinct(node, Nodes.fields(node, Terms.fields(term)));
    }

    private double countDistinct(RelNode node, RexInputRef field) {
        if (node instanceof TableScan) {
            String column = node.getRowType().getFieldNames().get(field.getIndex());
            return statistics(node).distinct().getOrDefault(column, rows(node));
        }
        double fewest = rows(node);
        for (ExpressionOrigin origin : ExpressionOrigin.of(node, field)) {
            double share = Math.min(1, rows(node) / rows(origin.node()));
            fewest = Math.min(fewest, remaining(distinctOf(origin.node(), origin.term()), rows(origin.node()), share));
        }
        return fewest;
    }

    /** The different values that are left when only a share of the rows is. */
    public static double remaining(double values, double rows, double share) {
        return Math.max(1, values * (1 - Math.pow(1 - share, Math.max(1, rows / values))));
    }

    /** The number of values that an expression has before any filter, from which a key is taken to be drawn. */
    public double domain(RelNode node, RexNode term) {
        return ExpressionOrigin.of(node, term).stream()
                .findFirst()
                .map(origin -> domain(origin.node(), origin.term()))
                .orElseGet(() -> distinctInputs(node, term));
    }

    private TableStatistics statistics(RelNode scan) {
        return statistics.apply(SourceTable.of(scan).orElseThrow().schema());
    }
}
