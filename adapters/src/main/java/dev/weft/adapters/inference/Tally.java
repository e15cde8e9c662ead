package dev.weft.adapters.inference;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.Spelling.Mark;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sees every value of a column, and settles on the type that loses none of them. */
public final class Tally {
    private static final int MOSTLY_PERCENT = 95;

    private final NumberTally numbers = new NumberTally();
    private long present;
    private long dates;
    private long timestamps;
    private long instants;
    private long times;
    private long booleans;
    private long binaries;
    private boolean missingWords;
    private boolean codes;

    /** Counts a value of a class that {@code DataType.Kind} names. Text counts as what it spells. */
    public void add(@Nullable Object stored) {
        Object value = stored instanceof String text ? Spelling.read(text) : stored;
        if (value == null || value == Mark.BLANK) {
            return;
        }
        if (value == Mark.MISSING) {
            missingWords = true;
            return;
        }
        present++;
        if (value instanceof Number number) {
            numbers.add(number);
        } else if (value instanceof LocalDate) {
            dates++;
        } else if (value instanceof LocalDateTime) {
            timestamps++;
        } else if (value instanceof Instant) {
            instants++;
        } else if (value instanceof LocalTime) {
            times++;
        } else if (value instanceof Boolean) {
            booleans++;
        } else if (value instanceof byte[]) {
            binaries++;
        } else if (value == Mark.CODE) {
            codes = true;
        }
    }

    /** Counts all that another has seen. */
    void addAll(Tally other) {
        numbers.addAll(other.numbers);
        present += other.present;
        dates += other.dates;
        timestamps += other.timestamps;
        instants += other.instants;
        times += other.times;
        booleans += other.booleans;
        binaries += other.binaries;
        missingWords |= other.missingWords;
        codes |= other.codes;
    }

    double sum() {
        return numbers.sum();
    }

    /** Whether nothing was seen but NULL, blanks and spellings of "missing". */
    public boolean isEmpty() {
        return present == 0;
    }

    /** The narrowest decimal that holds all the numbers seen, even where they were stored as doubles. */
    public Optional<DataType> numbersAsDecimal() {
        return numbers.asDecimal();
    }

    public InferredType settle() {
        // One 00501 shows that 10001 beside it is no number either.
        if (isMost(numbers.count()) && !codes) {
            return numbers.settle()
                    .map(type -> allOrMostly(type, numbers.count()))
                    .orElse(InferredType.TEXT);
        }
        if (isMost(dates + timestamps)) {
            return allOrMostly(timestamps == 0 ? DataType.DATE : DataType.TIMESTAMP, dates + timestamps);
        }
        if (isMost(instants)) {
            return allOrMostly(DataType.TIMESTAMPTZ, instants);
        }
        if (isAll(times)) {
            return InferredType.of(DataType.TIME);
        }
        if (isAll(booleans) && !missingWords) {
            return InferredType.of(DataType.BOOLEAN);
        }
        return isAll(binaries) && !missingWords ? InferredType.of(DataType.BYTES) : InferredType.TEXT;
    }

    private boolean isAll(long count) {
        return count > 0 && count == present;
    }

    private boolean isMost(long count) {
        return count > 0 && count * 100 >= present * MOSTLY_PERCENT;
    }

    private InferredType allOrMostly(DataType type, long count) {
        return isAll(count) ? InferredType.of(type) : new InferredType(DataType.TEXT, type);
    }
}
