package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;

/**
 * Says {@code lower}, {@code upper} and {@code ILIKE} without the server's locale, where they are tested against
 * constants. The server folds ASCII, and is told the few other letters that could change the outcome.
 */
final class CaseFolding {
    /** No later code point has a case. */
    private static final int LAST_CASED = 0x1E943;

    private CaseFolding() {}

    /** The test in that form, or any other call as it is. */
    static RexCall withoutLocale(RexCall call) {
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        boolean ilike = Function.is(call, "ilike");
        boolean test = call.isA(SqlKind.EQUALS)
                || call.isA(SqlKind.NOT_EQUALS)
                || Function.is(call, Comparisons.IN)
                || Function.is(call, "like");
        if (!(ilike || (test && (Function.is(operands.get(0), "lower") || Function.is(operands.get(0), "upper"))))
                || !operands.stream()
                        .skip(1)
                        .allMatch(each -> each instanceof RexLiteral constant && !constant.isNull())) {
            return call;
        }
        String constants = operands.stream()
                .skip(1)
                .map(each -> (String) Literals.value(each))
                .collect(Collectors.joining());
        if (ilike) {
            int[] lower = constants.codePoints().map(Character::toLowerCase).toArray();
            String pattern = new String(lower, 0, lower.length);
            return (RexCall) Function.call(
                    "like", call.getType(), List.of(folded(operands.get(0), true, pattern), Literals.text(pattern)));
        }
        RexCall folding = (RexCall) operands.get(0);
        operands.set(0, folded(folding.getOperands().get(0), Function.is(folding, "lower"), constants));
        return call.clone(call.getType(), operands);
    }

    private static RexNode folded(RexNode text, boolean lower, String constants) {
        IntUnaryOperator fold = lower ? Character::toLowerCase : Character::toUpperCase;
        BitSet used = new BitSet();
        constants.codePoints().forEach(used::set);
        StringBuilder from = new StringBuilder();
        StringBuilder to = new StringBuilder();
        for (int letter = 0x80; letter <= LAST_CASED; letter++) {
            int folded = fold.applyAsInt(letter);
            if (folded != letter && (used.get(letter) || used.get(folded))) {
                from.appendCodePoint(letter);
                to.appendCodePoint(folded);
            }
        }
        RexNode known = from.isEmpty()
                ? text
                : Expressions.call("translate", text, Literals.text(from.toString()), Literals.text(to.toString()));
        return Function.call(lower ? "lower_ascii" : "upper_ascii", Types.toCalcite(DataType.TEXT), List.of(known));
    }
}
