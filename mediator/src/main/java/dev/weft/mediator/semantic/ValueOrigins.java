package dev.weft.mediator.semantic;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Lateral;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/** The source columns and constants whose values an expression passes on, changed at most in case, spacing or SQL type. */
public record ValueOrigins(Set<ColumnName> columns, Set<String> constants) {
    private static final Set<String> PASSING =
            Set.of("lower", "upper", "btrim", "ltrim", "rtrim", "null_when", "or_misfit");
    private static final Set<SqlKind> PICKING = Set.of(
            SqlKind.CAST,
            SqlKind.SAFE_CAST,
            SqlKind.MIN,
            SqlKind.MAX,
            SqlKind.ANY_VALUE,
            SqlKind.MODE,
            SqlKind.LAG,
            SqlKind.LEAD,
            SqlKind.FIRST_VALUE,
            SqlKind.LAST_VALUE);

    /**
     * Traces an expression over the fields of some inputs.
     *
     * @param parameters the origins of the outer values that a sub-query is given
     */
    public static ValueOrigins of(RexNode term, List<RelNode> inputs, List<ValueOrigins> parameters) {
        ValueOrigins found = new ValueOrigins(new LinkedHashSet<>(), new LinkedHashSet<>());
        found.add(term, inputs, parameters);
        return found;
    }

    private void add(RexNode term, List<RelNode> inputs, List<ValueOrigins> parameters) {
        if (term instanceof RexInputRef field) {
            addField(inputs, field.getIndex(), parameters);
        } else if (term instanceof RexDynamicParam parameter) {
            columns.addAll(parameters.get(parameter.getIndex()).columns());
            constants.addAll(parameters.get(parameter.getIndex()).constants());
        } else if (Literals.isConstant(term)) {
            Optional.ofNullable(Literals.value(term)).ifPresent(value -> constants.add(value.toString()));
        } else if (term instanceof RexCall call) {
            passedOn(call).forEach(operand -> add(operand, inputs, parameters));
            if (call.getOperator() instanceof SubQuery query && query.use() == SubQuery.Use.SCALAR) {
                addField(List.of(query.plan()), 0, given(call, inputs, parameters));
            }
        }
    }

    /** The origins of a sub-query's parameters. */
    public static List<ValueOrigins> given(RexCall query, List<RelNode> inputs, List<ValueOrigins> parameters) {
        return query.getOperands().stream()
                .map(operand -> of(operand, inputs, parameters))
                .toList();
    }

    private static List<RexNode> passedOn(RexCall call) {
        List<RexNode> operands = call.getOperands();
        if (call.isA(SqlKind.CASE)) {
            return IntStream.range(0, operands.size())
                    .filter(at -> at % 2 == 1 || at == operands.size() - 1)
                    .mapToObj(operands::get)
                    .toList();
        }
        if (call.isA(SqlKind.COALESCE)) {
            return operands;
        }
        return call.isA(PICKING) || PASSING.contains(call.getOperator().getName()) ? operands.subList(0, 1) : List.of();
    }

    private void addField(List<RelNode> inputs, int field, List<ValueOrigins> parameters) {
        if (inputs.isEmpty()) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "Here SAME and MEMBER_OF need the name of a type, as in SAME(a, b, 'phone') or SAME(a, b, 'text').");
        }
        RelNode node = inputs.get(0);
        int width = node.getRowType().getFieldCount();
        if (field >= width) {
            addField(inputs.subList(1, inputs.size()), field - width, parameters);
        } else if (node instanceof CleaningOperator operator
                && !operator.traceable().equals(operator)) {
            addField(List.of(operator.traceable()), field, parameters);
        } else if (node instanceof Project project) {
            add(project.getProjects().get(field), node.getInputs(), parameters);
        } else if (node instanceof Values values) {
            values.getTuples().forEach(row -> add(row.get(field), List.of(), parameters));
        } else if (node instanceof SetOp) {
            node.getInputs().forEach(input -> addField(List.of(input), field, parameters));
        } else if (node instanceof Aggregate aggregate) {
            addAggregated(aggregate, field, parameters);
        } else if (node.getInputs().isEmpty()) {
            SourceTable.of(node)
                    .map(SourceTable::schema)
                    .ifPresent(table -> columns.add(new ColumnName(
                            table.name(), table.columns().get(field).name())));
        } else if (node instanceof Join || field < node.getInput(0).getRowType().getFieldCount()) {
            addField(node.getInputs(), field, parameters);
        } else if (node instanceof Lateral lateral) {
            addField(
                    List.of(
                            lateral.getInput(),
                            SubQuery.of(lateral.query()).orElseThrow().plan()),
                    field,
                    given(lateral.query(), node.getInputs(), parameters));
        }
    }

    private void addAggregated(Aggregate aggregate, int field, List<ValueOrigins> parameters) {
        if (field < aggregate.getGroupCount()) {
            addField(aggregate.getInputs(), aggregate.getGroupSet().nth(field), parameters);
            return;
        }
        AggregateCall call = aggregate.getAggCallList().get(field - aggregate.getGroupCount());
        if (PICKING.contains(call.getAggregation().getKind())) {
            addField(aggregate.getInputs(), call.getArgList().get(0), parameters);
        }
    }
}
