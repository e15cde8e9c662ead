package dev.weft.adapters.jdbc;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * A condition in SQL that any database takes, with its constants as parameters.
 *
 * @param exact false if it may hold of more rows than Weft's does, as where a collation ignores case
 */
record SqlCondition(String sql, List<Object> parameters, boolean exact) {
    /** SQL Server takes 2,100. */
    static final int MOST_PARAMETERS = 2000;

    /** Oracle's limit. */
    private static final int LONGEST_LIST = 1000;

    private static final int MOST_TERMS = 100;

    /** Empty if the database cannot even narrow the rows down. */
    static Optional<SqlCondition> of(RexNode node, JdbcTable table) {
        if (!(node instanceof RexCall call) || call.getOperands().isEmpty()) {
            return Optional.empty();
        }
        List<RexNode> operands = call.getOperands();
        return switch (call.getKind()) {
            case AND, OR -> {
                List<SqlCondition> parts = operands.stream()
                        .flatMap(part -> of(part, table).stream())
                        .toList();
                yield parts.size() == operands.size() && parts.size() <= MOST_TERMS
                        ? Optional.of(joined(parts, call.getKind().name()))
                        : Optional.empty();
            }
            case NOT ->
                of(operands.get(0), table)
                        .filter(SqlCondition::exact)
                        .map(inner -> new SqlCondition("NOT (" + inner.sql + ")", inner.parameters, true));
            case IS_NULL, IS_NOT_NULL ->
                column(operands.get(0), table)
                        .map(column -> new SqlCondition(
                                table.sql(column) + " " + call.getOperator().getName(), List.of(), true));
            case EQUALS, NOT_EQUALS, LESS_THAN, LESS_THAN_OR_EQUAL, GREATER_THAN, GREATER_THAN_OR_EQUAL ->
                comparison(operands.get(0), call.getKind(), operands.get(1), table)
                        .or(() -> comparison(operands.get(1), call.getKind().reverse(), operands.get(0), table));
            default ->
                Function.is(call, Comparisons.IN)
                        ? column(operands.get(0), table)
                                .flatMap(column -> among(column, operands.subList(1, operands.size()), table))
                        : Optional.empty();
        };
    }

    static SqlCondition joined(List<SqlCondition> parts, String operator) {
        return parts.size() == 1
                ? parts.get(0)
                : new SqlCondition(
                        parts.stream()
                                .map(SqlCondition::sql)
                                .collect(Collectors.joining(" " + operator + " ", "(", ")")),
                        parts.stream().flatMap(part -> part.parameters.stream()).toList(),
                        parts.stream().allMatch(SqlCondition::exact));
    }

    private static Optional<SqlCondition> comparison(RexNode tested, SqlKind kind, RexNode constant, JdbcTable table) {
        return column(tested, table)
                .filter(column -> kind == SqlKind.EQUALS || !isText(column))
                .flatMap(column -> parameter(column, constant)
                        .map(value -> new SqlCondition(
                                table.sql(column) + " " + (kind == SqlKind.NOT_EQUALS ? "<>" : kind.sql) + " ?",
                                List.of(value),
                                !isText(column))));
    }

    /** A list that is too long for the parameters becomes its range. */
    private static Optional<SqlCondition> among(JdbcColumn column, List<RexNode> constants, JdbcTable table) {
        List<Object> values = constants.stream()
                .flatMap(constant -> parameter(column, constant).stream())
                .toList();
        if (values.isEmpty() || values.size() < constants.size()) {
            return Optional.empty();
        }
        if (values.size() > MOST_PARAMETERS) {
            Comparator<Object> order = Comparator.comparing(value -> value instanceof java.sql.Date date
                    ? BigDecimal.valueOf(date.toLocalDate().toEpochDay())
                    : new BigDecimal(value.toString()));
            return isText(column)
                    ? Optional.empty()
                    : Optional.of(new SqlCondition(
                            table.sql(column) + " BETWEEN ? AND ?",
                            List.of(Collections.min(values, order), Collections.max(values, order)),
                            false));
        }
        return Optional.of(joined(
                Lists.partition(values, LONGEST_LIST).stream()
                        .map(list -> new SqlCondition(
                                table.sql(column) + " IN (?" + ", ?".repeat(list.size() - 1) + ")",
                                list,
                                !isText(column)))
                        .toList(),
                "OR"));
    }

    /** The column that an operand is, perhaps widened to a bigint. */
    private static Optional<JdbcColumn> column(RexNode operand, JdbcTable table) {
        if (operand.isA(SqlKind.CAST) && Types.of(operand.getType()).equals(DataType.BIGINT)) {
            return column(((RexCall) operand).getOperands().get(0), table)
                    .filter(column -> column.column().type().isInteger());
        }
        return operand instanceof RexInputRef field
                ? Optional.of(table.columns().get(field.getIndex()))
                : Optional.empty();
    }

    private static Optional<Object> parameter(JdbcColumn column, RexNode constant) {
        return Optional.ofNullable(Literals.valueIfConstant(constant)).flatMap(column::parameter);
    }

    private static boolean isText(JdbcColumn column) {
        return column.column().type().equals(DataType.TEXT);
    }
}
