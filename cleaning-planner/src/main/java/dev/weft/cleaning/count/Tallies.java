package dev.weft.cleaning.count;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.whole;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.cleaning.algebra.Windows;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Builds and reads the plans in which an engine works out {@link Votes}. */
final class Tallies {
    /** Where these stand among the fields of the votes. */
    static final int SIZE = 0;

    static final int FILLED = 1;
    static final int OWN = 2;

    private Tallies() {}

    /** A text that is never NULL, so that NULLs find each other in a join. */
    static RexNode marked(RexNode value) {
        return call("coalesce", call("||", Literals.text("="), value), Literals.text(""));
    }

    static String marked(@Nullable String value) {
        return value == null ? "" : "=" + value;
    }

    /** Takes rows of the fields that name a group and then a value, and counts the {@code rows} of each value. */
    static RelBuilder count(RelBuilder b, List<RexNode> group, RexNode value) {
        List<RexNode> fields = new ArrayList<>(group);
        fields.add(value);
        List<String> names = new ArrayList<>();
        group.forEach(field -> names.add("group" + names.size()));
        names.add("value");
        b.project(fields, names, true);
        return b.aggregate(
                b.groupKey(b.fields()),
                b.count().as("rows"),
                b.count(b.field("value")).as("own"));
    }

    /** Turns {@link #count counted} values into the group's fields, the marked value, and its votes. */
    static RelBuilder votes(RelBuilder b, int groupFields) {
        List<RexNode> group = b.fields().subList(0, groupFields);
        RexNode place = Windows.rowNumber(b, group, List.of(b.desc(b.field("own")), b.field("value")));
        b.projectPlus(b.alias(place, "place"));
        List<RexNode> fields = new ArrayList<>(group);
        fields.addAll(List.of(
                marked(b.field("value")),
                Expressions.cast(Windows.across(group, b.sum(b.field("rows"))), DataType.BIGINT),
                Expressions.cast(Windows.across(group, b.sum(b.field("own"))), DataType.BIGINT),
                b.field("own"),
                Windows.across(group, atPlace(b, 1, "value")),
                Windows.across(group, atPlace(b, 1, "own")),
                Windows.across(group, atPlace(b, 2, "value")),
                Windows.across(group, atPlace(b, 2, "own"))));
        return b.project(fields);
    }

    private static RelBuilder.AggCall atPlace(RelBuilder b, int place, String field) {
        RexNode isThere = call("=", b.field("place"), integer(place));
        return b.max(call("case", isThere, b.field(field), Literals.untypedNull()));
    }

    /** As {@link Votes#isContested}, for the votes that start at this field. */
    static RexNode isContested(RelBuilder b, int votes) {
        return call("<", b.field(votes + OWN), call("*", b.field(votes + FILLED), real(Votes.CLEAR)));
    }

    /** The votes that start at this field. */
    static Votes read(Rows row, int votes) {
        return new Votes(
                whole(row.get(votes + SIZE)),
                whole(row.get(votes + FILLED)),
                whole(row.get(votes + OWN)),
                (String) row.get(votes + OWN + 1),
                whole(row.get(votes + OWN + 2)),
                (String) row.get(votes + OWN + 3),
                whole(row.get(votes + OWN + 4)));
    }
}
