package dev.weft.adapters.inference;

import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Spelling.Mark;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The dates of a column that are not ISO 8601, counted once for each order that their parts may have. */
final class OrderTally {
    /** A few dates in the other order are slips. More mean that some which fit both orders would be misread. */
    private static final int DOMINANCE = 100;

    /** Two digits from here to the usual first year are as likely a birth in the last century as a day to come. */
    private static final int FIRST_OPEN_YEAR = 40;

    private final Tally dayFirst = new Tally();
    private final Tally monthFirst = new Tally();
    private final Tally yearFirst = new Tally();
    private final Tally anyOrder = new Tally();
    private final BitSet firstParts = new BitSet();
    private final BitSet thirdParts = new BitSet();
    private long onlyDayFirst;
    private long onlyMonthFirst;
    private boolean open;
    private boolean allFitYearFirst = true;
    private boolean dashed;
    private boolean shortYears;

    void add(DateText date) {
        Object day = date.value(DateOrder.DAY_FIRST, Notation.USUAL_FIRST_YEAR);
        Object month = date.value(DateOrder.MONTH_FIRST, Notation.USUAL_FIRST_YEAR);
        Object year = date.value(DateOrder.YEAR_FIRST, Notation.USUAL_FIRST_YEAR);
        Object any = day != Mark.WORDS ? day : month != Mark.WORDS ? month : year;
        dayFirst.add(day);
        monthFirst.add(month);
        yearFirst.add(year);
        anyOrder.add(any);
        if (any == Mark.WORDS) {
            return;
        }
        if (date.shortYear()) {
            shortYears = true;
            thirdParts.set(date.third());
        }
        if (date.order() == null) {
            onlyDayFirst += month == Mark.WORDS && day != Mark.WORDS ? 1 : 0;
            onlyMonthFirst += day == Mark.WORDS && month != Mark.WORDS ? 1 : 0;
            open |= day != Mark.WORDS && month != Mark.WORDS && !day.equals(month);
            allFitYearFirst &= year != Mark.WORDS;
            dashed |= date.dashed();
            firstParts.set(date.first());
        }
    }

    Tally under(DateOrder order) {
        return switch (order) {
            case DAY_FIRST -> dayFirst;
            case MONTH_FIRST -> monthFirst;
            case YEAR_FIRST -> yearFirst;
        };
    }

    Tally inAnyOrder() {
        return anyOrder;
    }

    /** The order that the values themselves show. */
    @Nullable
    DateOrder shown() {
        if (onlyDayFirst + onlyMonthFirst == 0 || isMixed() || mayStartWithYear()) {
            return null;
        }
        return onlyDayFirst > onlyMonthFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** Whether some value reads as two different days. */
    boolean isOpen() {
        return open;
    }

    boolean isMixed() {
        return Math.min(onlyDayFirst, onlyMonthFirst) * DOMINANCE > Math.max(onlyDayFirst, onlyMonthFirst);
    }

    /** As in 24/01/15 and 24/02/03: a table has fewer years than days. */
    boolean mayStartWithYear() {
        return dependsOnOrder() && allFitYearFirst && (dashed || firstParts.cardinality() < thirdParts.cardinality());
    }

    boolean dependsOnOrder() {
        return !firstParts.isEmpty();
    }

    boolean hasShortYears() {
        return shortYears;
    }

    boolean hasOpenCentury(DateOrder order) {
        BitSet years = order == DateOrder.YEAR_FIRST ? firstParts : thirdParts;
        return !years.get(FIRST_OPEN_YEAR, Notation.USUAL_FIRST_YEAR % 100).isEmpty();
    }
}
