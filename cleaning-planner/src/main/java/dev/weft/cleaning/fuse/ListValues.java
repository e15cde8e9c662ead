package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.fuse.FusionFormulas.and;
import static dev.weft.cleaning.fuse.FusionFormulas.where;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** Arrays and JSON arrays as one kind of list. JSON elements are carried as text, since arrays of JSON do not compare. */
final class ListValues {
    private static final DataType TEXTS = DataType.arrayOf(DataType.TEXT);
    private static final DataType DOCUMENTS = DataType.arrayOf(DataType.JSON);

    private ListValues() {}

    /** The type of a column's elements. It fails for a column that has none. */
    static DataType elementType(DataType column) {
        if (column.kind() != DataType.Kind.ARRAY && !column.equals(DataType.JSON)) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "Only arrays and JSON can be merged, and this is " + column
                            + ". ALL and DISTINCT gather single values.");
        }
        return column.equals(DataType.JSON) ? column : column.elementType();
    }

    /** A value's elements. JSON that is no array is one element. */
    static RexNode elements(RexNode value) {
        DataType type = Types.of(value.getType());
        if (!elementType(type).equals(DataType.JSON)) {
            return value;
        }
        RexNode json = Keys.identity(type.equals(DataType.JSON) ? value : call("to_jsonb", value));
        RexNode isArray = call("=", call("json_typeof", json), Literals.text("array"));
        RexNode array = call("case", isArray, json, call("jsonb_build_array", json));
        return where(call("is not null", value), Expressions.cast(call("json_elements", array), TEXTS));
    }

    /** One value of a column's type, from an array of the {@link #elements} of several. */
    static RexNode merged(RexNode lists, boolean distinct, DataType type) {
        RexNode all = Function.call(
                "array_flatten", Types.toCalcite(Types.of(lists.getType()).elementType()), List.of(lists));
        RexNode kept = distinct ? Function.call("array_distinct", all.getType(), List.of(all)) : all;
        if (!elementType(type).equals(DataType.JSON)) {
            return kept;
        }
        RexNode documents = Expressions.cast(kept, DOCUMENTS);
        return type.equals(DataType.JSON) ? call("to_jsonb", documents) : documents;
    }

    /** Of each row's {@link #elements}, those that win among all of the cluster with the same key. */
    static RexNode winners(Sheet sheet, Contenders lists, Resolution.Group grouping) {
        Contenders.Contest rows = lists.contest();
        RexNode elements = sheet.field(where(lists.left(), elements(lists.value())));
        RexNode positions = Expressions.shortSeries(
                FusionFormulas.ONE, call("greatest", call("cardinality", elements), FusionFormulas.ONE));
        List<RexNode> unnested = sheet.unnest(List.of(elements, sheet.note(positions)));
        RexNode carried = unnested.get(0);
        RexNode position = sheet.note(unnested.get(1));
        RexNode element = sheet.field(
                Expressions.cast(carried, elementType(Types.of(lists.value().getType()))));
        RexNode place = sheet.number(rows.group(), List.of(rows.place(), position));
        RexNode key = sheet.note(FusionFormulas.identity(FusionFormulas.on(grouping.key(), List.of(element))));
        // An element without a key is in no group.
        List<RexNode> group = and(rows.group(), key, sheet.note(where(call("is null", key), place)));
        RexNode seed = call("||", rows.seed(), asText(position));
        Contenders rivals = new Contenders(
                sheet,
                new Contenders.Contest(
                        group, place, rows.source(), seed, rows.weights(), List.of(element), rows.others()),
                element);
        rivals.apply(grouping.cascade());
        RexNode won =
                sheet.field(sheet.over("array_agg", where(rivals.wins(), carried), and(rows.group(), rows.place()))
                        .orderBy(position)
                        .toRex());
        sheet.filter(call("=", position, FusionFormulas.ONE));
        return call("array_remove", won, FusionFormulas.nothing(carried));
    }
}
