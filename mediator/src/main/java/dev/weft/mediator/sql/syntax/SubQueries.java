package dev.weft.mediator.sql.syntax;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.plan.SubQuery.Use;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.sql.syntax.Operator.BoundQuery;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.tools.RelBuilder;

/** Says every use of a sub-query through the three that plans have. */
final class SubQueries {
    private SubQueries() {}

    static RexNode exists(BoundQuery query) {
        return SubQuery.call(Use.EXISTS, query.plan(), query.arguments());
    }

    static RexNode scalar(BoundQuery query) {
        checkWidth(query, 1);
        return SubQuery.call(Use.SCALAR, query.plan(), query.arguments());
    }

    /** {@code ARRAY(query)}, in the query's order. */
    static RexNode array(BoundQuery query) {
        checkWidth(query, 1);
        RelNode rows = query.plan();
        int field = 0;
        if (rows instanceof Project project
                && project.getInput() instanceof Sort
                && project.getProjects().get(0) instanceof RexInputRef picked) {
            rows = project.getInput();
            field = picked.getIndex();
        }
        RelBuilder builder = Plans.on(rows);
        List<RexNode> order = new ArrayList<>();
        if (rows instanceof Sort sort) {
            for (RelFieldCollation key : sort.getCollation().getFieldCollations()) {
                RexNode value = Keys.order(builder.field(key.getFieldIndex()));
                RexNode directed = key.getDirection().isDescending() ? builder.desc(value) : value;
                order.add(
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST
                                ? builder.nullsFirst(directed)
                                : builder.nullsLast(directed));
            }
        }
        RelNode all = builder.aggregate(
                        builder.groupKey(),
                        builder.aggregateCall(Aggregates.named("array_agg"), builder.field(field))
                                .sort(order))
                .build();
        RexNode elements = SubQuery.call(Use.SCALAR, all, query.arguments());
        return call("coalesce", elements, Literals.of(List.of(), Types.of(elements.getType())));
    }

    /** Whether the values compare so with any row: true, else NULL if that is unknown for some row, else false. */
    static RexNode any(String operator, List<RexNode> values, BoundQuery query) {
        checkWidth(query, values.size());
        RelBuilder builder = Plans.on(query.plan());
        List<RexNode> operands = new ArrayList<>(query.arguments());
        if (operator.equals("=")
                && values.size() == 1
                && Types.asMostly(values.get(0).getType()).isEmpty()
                && Types.asMostly(builder.field(0).getType()).isEmpty()
                && call("=", values.get(0), builder.field(0)) instanceof RexCall equality
                && equality.isA(SqlKind.EQUALS)) {
            // Left to itself, DuckDB would round a decimal to the scale of a wider one.
            List<RexNode> sides =
                    Types.of(equality.getOperands().get(0).getType()).kind() == Kind.DECIMAL
                            ? Casts.toCommonType("IN", equality.getOperands())
                            : equality.getOperands();
            operands.add(sides.get(0));
            return SubQuery.call(Use.IN, builder.project(sides.get(1)).build(), operands);
        }
        List<RexNode> parameters = new ArrayList<>();
        for (RexNode value : values) {
            parameters.add(Literals.isConstant(value) ? value : new RexDynamicParam(value.getType(), operands.size()));
            operands.add(value);
        }
        RexNode matches = Comparisons.ofRows(operator, parameters, builder.fields());
        RelNode matching = LogicalFilter.create(query.plan(), matches);
        RelNode unknown = LogicalFilter.create(query.plan(), call("is null", matches));
        return call(
                "or",
                SubQuery.call(Use.EXISTS, matching, operands),
                call("and", SubQuery.call(Use.EXISTS, unknown, operands), Literals.of(null, DataType.BOOLEAN)));
    }

    /** {@code NEAREST_KEY(value, (query))}, which takes all the query's rows as keys. */
    static RexNode nearestKey(RexNode value, BoundQuery keys) {
        checkWidth(keys, 1);
        RelBuilder builder = Plans.on(keys.plan());
        if (Types.of(builder.field(0).getType()).kind() != Kind.TEXT) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY, "The keys of NEAREST_KEY must be text. Join other keys with =.");
        }
        if (!keys.arguments().isEmpty()) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "The keys of NEAREST_KEY cannot depend on the outer row.");
        }
        builder.project(Expressions.cast(builder.field(0), DataType.TEXT));
        return Markers.mark(
                Markers.NEAREST_KEY,
                Types.toCalcite(DataType.TEXT),
                List.of(Expressions.cast(value, DataType.TEXT), SubQuery.call(Use.SCALAR, builder.build(), List.of())));
    }

    private static void checkWidth(BoundQuery query, int wanted) {
        int width = query.plan().getRowType().getFieldCount();
        if (width != wanted) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "This sub-query has " + Plurals.count(width, "column") + ", and must have " + wanted + ".");
        }
    }
}
