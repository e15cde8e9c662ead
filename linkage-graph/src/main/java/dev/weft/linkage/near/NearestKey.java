package dev.weft.linkage.near;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Literals.integer;
import static dev.weft.adapters.expression.Literals.text;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.Unnest;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/**
 * Finds the key that a text stands for: the key that it equals; else the only one that differs from it in nothing but
 * case and spacing; else the only one that is one typing error away. Links are measured and joined by this one plan.
 *
 * <p>A typing error adds, drops or changes a character, or swaps two neighbours, in a word that has no digit. So numbers
 * and serial codes, whose neighbours name other things, never match by one. No pairs are compared: two texts are that
 * near only if they become equal when each loses at most one character, so the plan joins on those shortened forms.
 */
public final class NearestKey {
    private static final int LONGEST_MISTYPED = 100;

    /** In a shorter word, one character is what tells things apart: "Plant A", "USD" and "USB". */
    private static final int SHORTEST_WORD = 4;

    /** Stands for the place of the lost character in the form that has lost its spaces instead. */
    private static final int UNSPACED = -1;

    private NearestKey() {}

    /** For each of the values, one column of text, that is near some key: the value, and its key or NULL if in doubt. */
    public static RelNode forEach(RelNode values, RelNode keys) {
        RelBuilder b = pairs(values, keys);
        b.aggregate(
                b.groupKey(0),
                b.min("equal", b.field(1)),
                b.min(b.field(2)),
                b.max(b.field(2)),
                b.min(b.field(3)),
                b.max(b.field(3)));
        RexNode near = call("case", call("is not null", b.field(2)), ifOnlyOne(b, 2), ifOnlyOne(b, 4));
        return b.project(b.field(0), call("coalesce", b.field("equal"), near)).build();
    }

    /** The least key of a kind, if it is also the greatest. */
    private static RexNode ifOnlyOne(RelBuilder b, int least) {
        return onlyIf(call("=", b.field(least), b.field(least + 1)), b.field(least));
    }

    /** The value, then the key in one of three columns: as equal, as respelt, or as mistyped. */
    private static RelBuilder pairs(RelNode values, RelNode keys) {
        RelBuilder b = Plans.on(forms(values, "value_")).push(forms(keys, "key_"));
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, "value_form"), b.field(2, 1, "key_form")));
        RexNode left = b.field("value_place");
        RexNode right = b.field("key_place");
        RexNode key = b.field("key_text");
        RexNode respelt = call("and", call("=", left, integer(UNSPACED)), call("=", right, integer(UNSPACED)));
        RexNode swapped = call(
                "and",
                call("=", call("abs", call("-", left, right)), integer(1)),
                call("=", b.field("value_lost"), b.field("key_lost")));
        RexNode lesser = call("least", left, right);
        RexNode oneApart = call(
                "or",
                call("=", lesser, integer(0)),
                call("and", call(">", lesser, integer(0)), call("or", call("=", left, right), swapped)));
        // The words are looked at last, and only for the few pairs that need it.
        RexNode mistyped = call(
                "case",
                call("and", call("<>", b.field("value_text"), key), oneApart),
                call("and", isInPlainWord(b, "value_"), isInPlainWord(b, "key_")),
                Literals.of(false, DataType.BOOLEAN));
        return b.project(
                b.field("value_text"),
                onlyIf(call("=", b.field("value_text"), key), key),
                onlyIf(respelt, key),
                onlyIf(mistyped, key));
    }

    /** Each text without its spaces, whole (place 0), and without each character that is no digit. */
    private static RelNode forms(RelNode texts, String prefix) {
        RelBuilder b = Plans.on(texts);
        RexNode stored = b.field(0);
        RexNode tidy = call("btrim", replace(call("lower", stored), "[\\s\u00a0]+", " "));
        b.project(List.of(stored, tidy), List.of("text", "tidy"));
        RexNode length = call("length", b.field("tidy"));
        RexNode hasWord = call(
                "and",
                call("<=", length, integer(LONGEST_MISTYPED)),
                call("~", b.field("tidy"), text("(^| )[^ 0-9]{" + (SHORTEST_WORD - 1) + ",}( |$)")));
        b.projectPlus(Expressions.shortSeries(integer(UNSPACED), call("case", hasWord, length, integer(UNSPACED))));
        b.push(new Unnest(b.build(), List.of(2)));

        RexNode place = b.field(3);
        RexNode lost = call("substr", b.field("tidy"), place, integer(1));
        b.filter(call("or", call("<=", place, integer(0)), call("<", lost, text("0")), call(">", lost, text("9"))));
        // A space between digits stays, since "1 23" is not "12 3".
        RexNode unspaced = replace(replace(b.field("tidy"), " ([^0-9])", "\\1"), "([^0-9]) ", "\\1");
        RexNode form = call(
                "case",
                call("=", place, integer(UNSPACED)),
                unspaced,
                call("||", before(b.field("tidy"), place), after(b.field("tidy"), place)));
        return b.project(
                        List.of(b.field("text"), b.field("tidy"), place, lost, form),
                        Stream.of("text", "tidy", "place", "lost", "form")
                                .map(prefix::concat)
                                .toList())
                .build();
    }

    /** Whether one side of a pair lost nothing, or a character of a long enough word that has no digit. */
    private static RexNode isInPlainWord(RelBuilder b, String side) {
        RexNode place = b.field(side + "place");
        RexNode before = before(b.field(side + "tidy"), place);
        RexNode after = after(b.field(side + "tidy"), place);
        RexNode word = call("concat", replace(before, "^.* ", ""), b.field(side + "lost"), replace(after, " .*$", ""));
        RexNode letters = call("||", replace(before, "^.*[ -@_]", ""), replace(after, "[ -@_].*$", ""));
        return call(
                "or",
                call("=", place, integer(0)),
                call(
                        "and",
                        call("!~", word, text("[ 0-9]")),
                        call(">=", call("length", letters), integer(SHORTEST_WORD - 1))));
    }

    private static RexNode before(RexNode value, RexNode place) {
        return call("left", value, call("greatest", call("-", place, integer(1)), integer(0)));
    }

    private static RexNode after(RexNode value, RexNode place) {
        return call("substr", value, call("+", place, integer(1)));
    }

    private static RexNode onlyIf(RexNode condition, RexNode value) {
        return call("case", condition, value, Literals.of(null, DataType.TEXT));
    }

    private static RexNode replace(RexNode value, String pattern, String replacement) {
        return call("regexp_replace", value, text(pattern), text(replacement), text("g"));
    }
}
