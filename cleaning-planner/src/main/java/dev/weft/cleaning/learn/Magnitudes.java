package dev.weft.cleaning.learn;

import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The powers of ten by which a column's corrected numbers were off, as when cents stand among euros. Any number could be
 * scaled, so this only mends those that a detector finds out of range.
 */
final class Magnitudes {
    private final Multiset<Integer> shifts = TreeMultiset.create();
    private int corrections;
    private double sumOfDigits;

    Magnitudes(List<Example> examples) {
        for (Example example : examples) {
            BigDecimal was = number(example.was());
            BigDecimal value = number(example.value());
            if (example.isCorrection() && was != null && value != null) {
                corrections++;
                if (was.unscaledValue().equals(value.unscaledValue()) && was.scale() != value.scale()) {
                    shifts.add(was.scale() - value.scale());
                    sumOfDigits += digits(value);
                }
            }
        }
    }

    /** The doubt, with the suggestion that comes nearest in size to those that the user gave. */
    Opinion mend(String value, Opinion doubt) {
        BigDecimal number = number(value);
        if (number == null || shifts.isEmpty()) {
            return doubt;
        }
        double wanted = sumOfDigits / shifts.size() - digits(number);
        return shifts.elementSet().stream()
                .filter(shift -> Math.abs(shift - wanted) < Math.min(1.5, Math.abs(wanted)))
                .min(Comparator.comparingDouble(shift -> Math.abs(shift - wanted)))
                .map(shift -> new Opinion(
                        doubt.error(),
                        doubt.why(),
                        number.scaleByPowerOfTen(shift).toPlainString(),
                        doubt.error() * shifts.count(shift) / (corrections + 0.5)))
                .orElse(doubt);
    }

    private static int digits(BigDecimal number) {
        return number.precision() - number.scale();
    }

    private static @Nullable BigDecimal number(@Nullable String text) {
        return text != null && text.matches("-?[0-9]{1,38}(\\.[0-9]{1,38})?")
                ? new BigDecimal(text).stripTrailingZeros()
                : null;
    }
}
