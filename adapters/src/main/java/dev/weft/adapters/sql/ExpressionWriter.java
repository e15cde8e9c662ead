package dev.weft.adapters.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.sql.Templates.AggregateClauses;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.rex.RexWindow;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;

/** Writes expressions over the columns of one {@code SELECT}. */
final class ExpressionWriter {
    private static final Set<SqlKind> ORDER_DEPENDENT = Set.of(
            SqlKind.LESS_THAN,
            SqlKind.LESS_THAN_OR_EQUAL,
            SqlKind.GREATER_THAN,
            SqlKind.GREATER_THAN_OR_EQUAL,
            SqlKind.MIN,
            SqlKind.MAX);

    private final SqlWriter plans;
    private final Dialect dialect;
    private final List<String> columns;
    private final List<String> parameters;

    ExpressionWriter(SqlWriter plans, Dialect dialect, List<String> columns, List<String> parameters) {
        this.plans = plans;
        this.dialect = dialect;
        this.columns = columns;
        this.parameters = parameters;
    }

    List<String> write(List<? extends RexNode> nodes) {
        return nodes.stream().map(this::write).toList();
    }

    /** The conditions that all rows of a filter or a join meet. */
    List<String> conditions(List<RexNode> nodes) {
        return nodes.stream()
                .map(node -> node instanceof RexCall call && !(call instanceof RexOver)
                        ? call(dialect.restated(call), true)
                        : write(node))
                .toList();
    }

    private String write(RexNode node) {
        String sql = unrounded(node);
        boolean exact = node.isA(SqlKind.CAST)
                && hasFewDigits(((RexCall) node).getOperands().get(0).getType());
        return node instanceof RexCall && Types.isQuotient(node.getType()) && !exact ? rounded(sql) : sql;
    }

    private static boolean hasFewDigits(RelDataType type) {
        DataType decimal = CommonType.asDecimal(Types.of(type));
        return decimal.kind() == Kind.DECIMAL && decimal.precision() <= Types.QUOTIENT_DIGITS;
    }

    /** A quotient keeps 15 digits, which hides the errors of binary arithmetic: 0.2 * 15 is 3, as in PostgreSQL. */
    private String rounded(String quotient) {
        return dialect.cast(quotient, Types.QUOTIENT, Types.QUOTIENT, false);
    }

    private String unrounded(RexNode node) {
        if (node instanceof RexInputRef field) {
            return columns.get(field.getIndex());
        } else if (node instanceof RexDynamicParam parameter) {
            if (parameter.getIndex() >= parameters.size()) {
                throw new Untranslatable("a value of an outer query");
            }
            return parameters.get(parameter.getIndex());
        } else if (Literals.isConstant(node)) {
            return dialect.literal(Literals.value(node), node.getType());
        } else if (node instanceof RexOver over) {
            return window(over);
        } else if (node instanceof RexCall call) {
            return call(dialect.restated(call), false);
        }
        throw new Untranslatable(node.getKind().toString());
    }

    private String call(RexCall call, boolean isCondition) {
        List<String> operands = Types.isQuotient(call.getType())
                ? call.getOperands().stream().map(this::unrounded).toList()
                : write(call.getOperands());
        if (call.getOperator() instanceof SubQuery query) {
            String sql = plans.subQuery(query.plan(), operands);
            return switch (query.use()) {
                case SCALAR, ROWS -> sql;
                case EXISTS -> "(EXISTS " + sql + ")";
                case IN -> dialect.among(operands.get(operands.size() - 1), sql, operands.size() > 1);
            };
        }
        if (Function.is(call, "greatest") || Function.is(call, "least")) {
            return dialect.unordered(dialect.call(call, ordered(operands, call.getType())), call.getType());
        }
        if (ORDER_DEPENDENT.contains(call.getKind())) {
            operands = ordered(operands, call.getOperands().get(0).getType());
        }
        return switch (call.getKind()) {
            case AND, OR -> "(" + String.join(" " + call.getKind() + " ", operands) + ")";
            case NOT -> "(NOT " + operands.get(0) + ")";
            case IS_TRUE, IS_NOT_TRUE, IS_FALSE, IS_NOT_FALSE -> dialect.truthTest(operands.get(0), call.getKind());
            case IS_NULL, IS_NOT_NULL ->
                "(" + operands.get(0) + " " + call.getOperator().getName() + ")";
            case CASE -> choice(operands);
            case CAST, SAFE_CAST -> {
                RelDataType from = call.getOperands().get(0).getType();
                yield Types.same(from, call.getType())
                        ? operands.get(0)
                        : dialect.cast(operands.get(0), from, call.getType(), call.isA(SqlKind.SAFE_CAST));
            }
            default -> isCondition ? dialect.call(call, operands) : dialect.value(call, operands);
        };
    }

    private List<String> ordered(List<String> operands, RelDataType type) {
        return operands.stream().map(operand -> dialect.ordered(operand, type)).toList();
    }

    private static String choice(List<String> operands) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i < operands.size() - 1; i += 2) {
            sql.append(" WHEN ").append(operands.get(i)).append(" THEN ").append(operands.get(i + 1));
        }
        return sql + " ELSE " + operands.get(operands.size() - 1) + " END";
    }

    String aggregate(AggregateCall call, RelNode input) {
        List<RelDataType> inputTypes = RelOptUtil.getFieldTypeList(input.getRowType());
        List<String> operands = new ArrayList<>();
        for (int field : call.getArgList()) {
            // A separator or a fraction must be written as the constant that it is.
            boolean constant = !operands.isEmpty()
                    && input instanceof Project project
                    && Literals.isConstant(project.getProjects().get(field));
            operands.add(constant ? write(((Project) input).getProjects().get(field)) : columns.get(field));
        }
        List<RelDataType> types =
                call.getArgList().stream().map(inputTypes::get).toList();
        if (ORDER_DEPENDENT.contains(call.getAggregation().getKind())) {
            operands = ordered(operands, types.get(0));
        }
        String filter = call.hasFilter() ? " FILTER (WHERE " + columns.get(call.filterArg) + ")" : "";
        if (call.hasFilter() && !dialect.hasFilterClause()) {
            String kept = columns.get(call.filterArg);
            operands = (operands.isEmpty() ? List.of(kept) : operands)
                    .stream()
                            .map(operand -> choice(List.of(kept, operand, "NULL")))
                            .toList();
            types = types.isEmpty() ? List.of(inputTypes.get(call.filterArg)) : types;
            filter = "";
        }
        AggregateClauses clauses =
                new AggregateClauses(call.isDistinct() ? "DISTINCT " : "", orderBy(call.getCollation(), input), filter);
        String sql = dialect.templates()
                .aggregate(call.getAggregation().getName(), types, operands, call.getType(), clauses);
        if (ORDER_DEPENDENT.contains(call.getAggregation().getKind())) {
            return dialect.unordered(sql, call.getType());
        }
        return Types.isQuotient(call.getType()) ? rounded(sql) : sql;
    }

    String orderBy(RelCollation collation, RelNode input) {
        List<String> keys = new ArrayList<>();
        for (RelFieldCollation key : collation.getFieldCollations()) {
            RexNode field = RexInputRef.of(key.getFieldIndex(), input.getRowType());
            keys.add(sortKey(field, key.getDirection(), key.nullDirection));
        }
        return keys.isEmpty() ? "" : " ORDER BY " + String.join(", ", keys);
    }

    private String sortKey(RexNode key, RelFieldCollation.Direction direction, RelFieldCollation.NullDirection nulls) {
        boolean nullsFirst = nulls == RelFieldCollation.NullDirection.UNSPECIFIED
                ? direction.isDescending()
                : nulls == RelFieldCollation.NullDirection.FIRST;
        return dialect.sortKey(dialect.ordered(write(key), key.getType()), direction.isDescending(), nullsFirst);
    }

    private String window(RexOver over) {
        RexWindow window = over.getWindow();
        List<String> clauses = new ArrayList<>();
        if (!window.partitionKeys.isEmpty()) {
            clauses.add("PARTITION BY " + String.join(", ", write(window.partitionKeys)));
        }
        if (!window.orderKeys.isEmpty()) {
            List<String> keys = window.orderKeys.stream()
                    .map(key -> sortKey(key.left, key.getDirection(), key.getNullDirection()))
                    .toList();
            clauses.add("ORDER BY " + String.join(", ", keys));
        }
        if (over.getAggOperator().allowsFraming() && !over.isA(SqlKind.NTILE)) {
            clauses.add((window.isRows() ? "ROWS" : "RANGE") + " BETWEEN " + bound(window.getLowerBound()) + " AND "
                    + bound(window.getUpperBound()));
            if (window.getExclude() != RexWindowExclusion.EXCLUDE_NO_OTHER) {
                clauses.add(window.getExclude().toString());
            }
        }
        List<RelDataType> types = RexUtil.types(over.getOperands());
        List<String> operands = write(over.getOperands());
        if (ORDER_DEPENDENT.contains(over.getKind())) {
            operands = ordered(operands, types.get(0));
        }
        AggregateClauses around = new AggregateClauses(
                over.isDistinct() ? "DISTINCT " : "", "", " OVER (" + String.join(" ", clauses) + ")");
        // With no order both ranks are 1, and DuckDB's dense one can then crash on an empty batch from a join.
        String name = over.isA(SqlKind.DENSE_RANK) && window.orderKeys.isEmpty()
                ? "RANK"
                : over.getAggOperator().getName();
        String sql = dialect.templates().aggregate(name, types, operands, over.getType(), around);
        return ORDER_DEPENDENT.contains(over.getKind()) ? dialect.unordered(sql, over.getType()) : sql;
    }

    private String bound(RexWindowBound bound) {
        RexNode offset = bound.getOffset();
        if (bound.isCurrentRow()) {
            return "CURRENT ROW";
        }
        return (offset == null ? "UNBOUNDED" : write(offset)) + (bound.isPreceding() ? " PRECEDING" : " FOLLOWING");
    }
}
