package dev.weft.linkage.semantic;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.BitSet;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/**
 * What the values of a type are made of. Checking this is much cheaper than testing a value.
 *
 * @param alphabet the characters that may occur, or none if all may
 * @param required characters that must all occur
 */
public record Hints(BitSet alphabet, String required, int shortest, int longest) {
    /** No longer value has a type. */
    public static final int LONGEST = 2000;

    public static final Hints NONE = of("", "", 1, LONGEST);

    /** Takes an alphabet of characters and ranges, such as {@code A-Z0-9_-}, or "" for any. */
    public static Hints of(String alphabet, String required, int shortest, int longest) {
        if (shortest < 1 || shortest > longest || longest > LONGEST) {
            throw new IllegalArgumentException(
                    "A length lies from 1 to " + LONGEST + ", and the shortest comes first.");
        }
        BitSet characters = new BitSet();
        int at = 0;
        while (at < alphabet.length()) {
            int end = at + 2 < alphabet.length() && alphabet.charAt(at + 1) == '-' ? at + 2 : at;
            if (alphabet.charAt(at) > alphabet.charAt(end)) {
                throw new IllegalArgumentException("The alphabet's range " + alphabet.substring(at, end + 1)
                        + " runs backwards. Put a plain - last.");
            }
            characters.set(alphabet.charAt(at), alphabet.charAt(end) + 1);
            at = end + 1;
        }
        return new Hints(characters, required, shortest, longest);
    }

    public boolean admit(String value) {
        if (value.length() < shortest || value.length() > longest) {
            return false;
        }
        for (int at = 0; at < required.length(); at++) {
            if (value.indexOf(required.charAt(at)) < 0) {
                return false;
            }
        }
        for (int at = 0; at < value.length() && !alphabet.isEmpty(); at++) {
            if (!alphabet.get(value.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    /** The test of alphabet and length, for the engine. */
    RexNode admit(RexNode text) {
        RexNode length = Expressions.call("length", text);
        String letters = alphabet.stream().mapToObj(Character::toString).collect(Collectors.joining());
        return Expressions.call(
                "and",
                Expressions.call(">=", length, Literals.integer(shortest)),
                Expressions.call("<=", length, Literals.integer(longest)),
                letters.isEmpty()
                        ? Literals.of(true, DataType.BOOLEAN)
                        : Expressions.call(
                                "=", Expressions.call("ltrim", text, Literals.text(letters)), Literals.text("")));
    }
}
