package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.primitives.Doubles;
import com.google.re2j.PatternSyntaxException;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.calcite.rex.RexNode;

/** Which values are of a {@link DeclaredType}. A wrong rule is an {@link IllegalArgumentException} that says why. */
public sealed interface ValueRule {
    boolean fits(String value);

    RexNode normalForm(RexNode text);

    /** Values that match a pattern as a whole. It is RE2's, which takes time in proportion to the value's length. */
    record Matching(com.google.re2j.Pattern pattern) implements ValueRule {
        private static final int MOST_CHARACTERS = 1000;
        private static final int MOST_REPEATS = 1000;
        private static final int MOST_STEPS = 5000;
        private static final Pattern REPEAT = Pattern.compile("(\\))?\\{(?:\\d+,)?(\\d{1,9}),?}");

        public static Matching of(String pattern) {
            if (pattern.length() > MOST_CHARACTERS || repeats(pattern) > MOST_REPEATS) {
                throw tooLarge();
            }
            try {
                var compiled = com.google.re2j.Pattern.compile(pattern);
                if (compiled.programSize() > MOST_STEPS) {
                    throw tooLarge();
                }
                return new Matching(compiled);
            } catch (PatternSyntaxException e) {
                throw new IllegalArgumentException(
                        "The pattern is wrong at `" + e.getPattern() + "`: " + e.getDescription()
                                + ". Patterns have RE2's syntax, without look-around and back references.",
                        e);
            }
        }

        /** Compiling writes repeats out, so nested ones multiply. This takes all repeated groups to be nested. */
        private static double repeats(String pattern) {
            double ofGroups = 1;
            double ofCharacter = 1;
            Matcher repeat = REPEAT.matcher(pattern);
            while (repeat.find()) {
                int times = Math.max(1, Integer.parseInt(repeat.group(2)));
                if (repeat.group(1) == null) {
                    ofCharacter = Math.max(ofCharacter, times);
                } else {
                    ofGroups *= times;
                }
            }
            return ofGroups * ofCharacter;
        }

        private static IllegalArgumentException tooLarge() {
            return new IllegalArgumentException("The pattern is too large. It may have " + MOST_CHARACTERS
                    + " characters, and its counts in braces may multiply to " + MOST_REPEATS
                    + ". Use + with a length instead.");
        }

        @Override
        public boolean fits(String value) {
            return pattern.matches(value);
        }

        @Override
        public RexNode normalForm(RexNode text) {
            return Forms.when(Forms.matches(text, pattern.pattern()), Forms.lower(text));
        }
    }

    /** Values from a list, in any case. */
    record Listed(Set<String> values) implements ValueRule {
        public Listed {
            values = values.stream()
                    .map(value -> value.strip().toLowerCase(Locale.ROOT))
                    .collect(Collectors.toCollection(TreeSet::new));
            if (values.isEmpty()) {
                throw new IllegalArgumentException("The list is empty.");
            }
        }

        @Override
        public boolean fits(String value) {
            return values.contains(value.toLowerCase(Locale.ROOT));
        }

        @Override
        public RexNode normalForm(RexNode text) {
            List<RexNode> operands = new ArrayList<>(List.of(Forms.lower(text)));
            values.forEach(value -> operands.add(Literals.text(value)));
            return Forms.when(call(Comparisons.IN, operands), Forms.lower(text));
        }
    }

    /** Numbers from one to another, both included. */
    record Range(double low, double high) implements ValueRule {
        public Range {
            if (!(low <= high)) {
                throw new IllegalArgumentException("A range starts with its lower end.");
            }
        }

        @Override
        public boolean fits(String value) {
            Double number = Character.isLetter(value.charAt(value.length() - 1)) ? null : Doubles.tryParse(value);
            return number != null && low <= number && number <= high;
        }

        @Override
        public RexNode normalForm(RexNode text) {
            RexNode number = Expressions.tryCast(text, DataType.DOUBLE);
            return Forms.when(
                    call(
                            "and",
                            call(">=", number, Literals.of(low, DataType.DOUBLE)),
                            call("<=", number, Literals.of(high, DataType.DOUBLE))),
                    number);
        }
    }
}
