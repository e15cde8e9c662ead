package dev.weft.adapters.inference;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weft.adapters.data.DataType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;

/** Finds the number type that holds each of some integers, decimals and doubles exactly. */
final class NumberTally {
    private static final long LARGEST_EXACT_IN_DOUBLE = 1L << 53;
    private static final int SAFE_DOUBLE_DIGITS = 15;

    private long count;
    private double sum;
    private long largestInteger;
    private int wholeDigits;
    private int smallestScale = Integer.MAX_VALUE;
    private int largestScale;
    private boolean decimals;
    private boolean doubles;
    private boolean fitsDouble = true;
    private boolean finite = true;

    /** The shortest decimal that reads as this finite double: what its writer most likely typed. */
    static BigDecimal decimalOf(double value) {
        return new BigDecimal(NumberOutput.toString(value, true)).stripTrailingZeros();
    }

    static boolean fitsDouble(long value) {
        return value >= -LARGEST_EXACT_IN_DOUBLE && value <= LARGEST_EXACT_IN_DOUBLE;
    }

    static boolean fitsDouble(BigDecimal value) {
        if (value.precision() <= SAFE_DOUBLE_DIGITS && Math.abs(value.scale()) <= DataType.MAX_PRECISION) {
            return true;
        }
        double nearest = value.doubleValue();
        return Double.isFinite(nearest)
                && (decimalOf(nearest).compareTo(value) == 0
                        || new BigDecimal(nearest)
                                        .round(new MathContext(value.precision()))
                                        .compareTo(value)
                                == 0);
    }

    long count() {
        return count;
    }

    double sum() {
        return sum;
    }

    void addAll(NumberTally other) {
        count += other.count;
        sum += other.sum;
        largestInteger = Math.max(largestInteger, other.largestInteger);
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        smallestScale = Math.min(smallestScale, other.smallestScale);
        largestScale = Math.max(largestScale, other.largestScale);
        decimals |= other.decimals;
        doubles |= other.doubles;
        fitsDouble &= other.fitsDouble;
        finite &= other.finite;
    }

    void add(Number value) {
        count++;
        sum += value.doubleValue();
        if (value instanceof Long integer) {
            largestInteger = Math.max(largestInteger, integer == Long.MIN_VALUE ? Long.MAX_VALUE : Math.abs(integer));
            smallestScale = 0;
            fitsDouble &= fitsDouble(integer);
        } else if (value instanceof BigDecimal decimal) {
            decimals = true;
            fitsDouble = fitsDouble && fitsDouble(decimal);
            measure(decimal);
        } else {
            doubles = true;
            finite &= Double.isFinite(value.doubleValue());
            if (finite) {
                measure(decimalOf(value.doubleValue()));
            }
        }
    }

    private void measure(BigDecimal value) {
        int scale = Math.max(0, value.scale());
        smallestScale = Math.min(smallestScale, scale);
        largestScale = Math.max(largestScale, scale);
        wholeDigits = Math.max(wholeDigits, value.precision() - value.scale());
    }

    /** Empty if no type holds them all. */
    Optional<DataType> settle() {
        if (!decimals && !doubles) {
            return Optional.of(DataType.BIGINT);
        }
        Optional<DataType> asDouble = fitsDouble ? Optional.of(DataType.DOUBLE) : Optional.empty();
        return decimals ? asDecimal().or(() -> asDouble) : asDouble.or(this::asDecimal);
    }

    Optional<DataType> asDecimal() {
        int precision = Math.max(wholeDigits, Long.toString(largestInteger).length()) + largestScale;
        if (!finite || precision > DataType.MAX_PRECISION) {
            return Optional.empty();
        }
        return Optional.of(DataType.decimal(precision, largestScale, smallestScale < largestScale));
    }
}
