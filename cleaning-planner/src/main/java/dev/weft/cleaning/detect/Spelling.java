package dev.weft.cleaning.detect;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.number;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;

/** Compares texts as a slip of the hand would change them. */
final class Spelling {
    /** The share of the longer text's characters that may differ. */
    private static final double MOST_CHANGED = 0.34;

    private Spelling() {}

    /** The number of edits between two texts, not counting case and outer spaces. */
    static RexNode distance(RexNode left, RexNode right) {
        return call("edit_distance", plain(left), plain(right));
    }

    /** Whether one text could be the other, mistyped. */
    static RexNode isNear(RelBuilder b, RexNode left, RexNode right) {
        RexNode longer = call("greatest", call("length", left), call("length", right));
        return b.lessThanOrEqual(
                Expressions.cast(distance(left, right), DataType.DOUBLE), call("*", longer, number(MOST_CHANGED)));
    }

    private static RexNode plain(RexNode text) {
        return call("lower", call("btrim", text));
    }
}
