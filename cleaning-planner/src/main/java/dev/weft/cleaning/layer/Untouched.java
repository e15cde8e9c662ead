package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.TRUE;

import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Two conditions on a table's columns, of which each row meets exactly one, and fails the other by FALSE or NULL.
 *
 * @param untouched a layer surely leaves such a row as it is
 */
public record Untouched(RexNode untouched, RexNode touched) {
    /** For a layer that leaves a row alone unless a check is false of it. As in SQL, NULL passes. */
    public static Untouched unlessFalse(RexNode check) {
        // Spelt without IS FALSE where that can be, since few stores take it.
        if (check instanceof RexCall comparison && Conditions.isStrictInOneField(comparison)) {
            return new Untouched(
                    call("or", call("is null", comparison.getOperands().get(0)), check), call("not", check));
        }
        return new Untouched(call("coalesce", check, TRUE), call("not", check));
    }

    /** Whether both can be tested on values that are yet to be repaired. */
    public boolean cannotFail() {
        return Conditions.cannotFail(touched);
    }
}
