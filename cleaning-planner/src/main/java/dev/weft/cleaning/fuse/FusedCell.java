package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;
import static dev.weft.cleaning.fuse.FusionFormulas.both;
import static dev.weft.cleaning.fuse.FusionFormulas.where;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.fuse.Resolution.Computing;
import dev.weft.cleaning.fuse.Resolution.Total;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * How a fused cell comes of the candidates that are left.
 *
 * @param parts aggregates over the cluster
 * @param finish the cell, from their results
 */
record FusedCell(List<Part> parts, Function<List<RexNode>, RexNode> finish) {
    /** An aggregate of a field in the rows where another is true. An array has them in the members' order. */
    record Part(String aggregate, RexNode argument, RexNode filter) {
        RelBuilder.AggCall call(RelBuilder b, RexNode place) {
            RelBuilder.AggCall call = b.aggregateCall(Aggregates.named(aggregate), argument);
            call = filter.isAlwaysTrue() ? call : call.filter(filter);
            return aggregate.equals("array_agg") ? call.sort(place) : call;
        }
    }

    static FusedCell of(Sheet sheet, FusedColumn column, Contenders contenders) {
        return column.computation()
                .map(last -> computed(sheet, last, contenders))
                .orElseGet(() -> new FusedCell(List.of(chosen(sheet, contenders)), parts -> parts.get(0)));
    }

    /** The cell of a row that is alone in its cluster. Its type is that of the fused column. */
    static RexNode alone(Sheet sheet, FusedColumn column, RexNode value) {
        Computing last = column.computation().orElse(Total.MERGE);
        if (last == Total.SUM || last == Total.MEAN) {
            RexNode number = number(last, value);
            return FusionFormulas.converted(
                    number,
                    Types.nullable(
                            sheet.over(name(last), number, List.of()).toRex().getType()));
        } else if (last == Total.ALL || last == Total.DISTINCT) {
            return where(call("is not null", value), call("array", single(value)));
        } else if (last instanceof Resolution.Custom custom) {
            return where(
                    call("is not null", value),
                    FusionFormulas.on(custom.term(), List.of(call("array", single(value)))));
        }
        return value;
    }

    private static Part chosen(Sheet sheet, Contenders contenders) {
        RexNode winner =
                sheet.isTraced() ? contenders.winner() : sheet.field(where(contenders.wins(), contenders.value()));
        return new Part("any_value", winner, TRUE);
    }

    private static FusedCell computed(Sheet sheet, Computing last, Contenders contenders) {
        RexNode value = contenders.value();
        RexNode counts = sheet.note(both(contenders.left(), call("is not null", value)));
        if (last == Total.SUM || last == Total.MEAN) {
            RexNode number = sheet.field(where(counts, number(last, value)));
            return new FusedCell(List.of(new Part(name(last), number, TRUE)), parts -> parts.get(0));
        } else if (last instanceof Resolution.Constant constant) {
            Part values = new Part("count", contenders.contest().place(), contenders.standsForValue());
            return new FusedCell(
                    List.of(values, chosen(sheet, contenders)),
                    parts -> call("case", call(">", parts.get(0), FusionFormulas.ONE), constant.value(), parts.get(1)));
        } else if (last == Total.MERGE || last == Total.MERGE_DISTINCT || last instanceof Resolution.Group) {
            return merged(sheet, last, contenders, counts);
        }
        RexNode kept = last == Total.DISTINCT ? sheet.note(both(counts, contenders.standsForValue())) : counts;
        return new FusedCell(
                List.of(new Part("array_agg", sheet.field(single(value)), kept)),
                parts -> last instanceof Resolution.Custom custom
                        ? where(call("is not null", parts.get(0)), FusionFormulas.on(custom.term(), parts))
                        : parts.get(0));
    }

    private static FusedCell merged(Sheet sheet, Computing last, Contenders contenders, RexNode counts) {
        RexNode value = contenders.value();
        RexNode elements = last instanceof Resolution.Group group
                ? ListValues.winners(sheet, contenders, group)
                : ListValues.elements(value);
        return new FusedCell(
                List.of(
                        new Part("array_agg", sheet.field(elements), counts),
                        new Part("count", contenders.contest().place(), TRUE),
                        new Part("any_value", value, TRUE)),
                parts -> call(
                        "case",
                        call("=", parts.get(1), FusionFormulas.ONE),
                        parts.get(2),
                        ListValues.merged(parts.get(0), last == Total.MERGE_DISTINCT, Types.of(value.getType()))));
    }

    private static String name(Computing total) {
        return total == Total.SUM ? "sum" : "avg";
    }

    private static RexNode number(Computing total, RexNode value) {
        DataType type = Types.of(Casts.settled(value).getType());
        if (!type.isNumber() && !type.equals(DataType.INTERVAL)) {
            throw new WeftException(ErrorCode.INVALID_QUERY, total + " needs numbers, and this is " + type + ".");
        }
        return Aggregates.argument(name(total), 0, value);
    }

    /** A value as the element of an array. */
    private static RexNode single(RexNode value) {
        DataType type = Types.of(value.getType());
        if (type.kind() == DataType.Kind.ARRAY) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY, "Arrays cannot be gathered in an array. Use MERGE or MERGE_DISTINCT.");
        }
        return Expressions.cast(value, type);
    }
}
