package dev.weft.adapters.inference;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Notation.Partial;
import dev.weft.adapters.inference.Spelling.Mark;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Tally} for text that people wrote. It counts each value under every {@link Notation} that could be meant, so
 * that one pass settles both the notation and the type.
 */
public final class TextTally {
    private final Tally common = new Tally();
    private final MarkTally numbers = new MarkTally();
    private final OrderTally dates = new OrderTally();
    private boolean respelt;

    /**
     * How to read a column.
     *
     * @param notation null where {@link Spelling} reads every value
     * @param doubt set on a column that stays text until the user says which notation it has
     */
    public record Reading(
            InferredType type,
            @Nullable Notation notation,
            @Nullable Doubt doubt) {
        public static final Reading TEXT = new Reading(InferredType.TEXT, null, null);
    }

    public void add(String stored) {
        String text = Notation.trim(stored);
        respelt |= text.length() != stored.length()
                && text.length() != stored.strip().length();
        Object plain = Spelling.read(text);
        if (plain instanceof Number number) {
            if (!numbers.addPlain(text, number)) {
                common.add(number);
            }
        } else if (plain != Mark.WORDS) {
            common.add(plain);
        } else if (!numbers.add(text)) {
            addWords(text);
        }
    }

    /** Takes a value that a program spelt, such as a number cell of a sheet. It says nothing of the notation. */
    public void addExact(Object value) {
        common.add(value);
    }

    private void addWords(String text) {
        DateText date = DateText.parse(text);
        if (date != null) {
            respelt = true;
            dates.add(date);
            return;
        }
        Object time = ClockText.timeOfDay(text);
        respelt |= time != Mark.WORDS;
        common.add(time);
    }

    /** What the column's own values prove, and so suggest for the other columns of its file. */
    public Partial shown() {
        Reading own = settle(Partial.UNKNOWN, Partial.UNKNOWN, false);
        DataType type = own.type().intended();
        return new Partial(type.isNumber() ? numbers.shown() : null, type.isTemporal() ? dates.shown() : null, null);
    }

    public boolean dependsOnOrder() {
        return dates.dependsOnOrder();
    }

    public boolean hasShortYears() {
        return dates.hasShortYears();
    }

    public boolean hasOpenNumbers() {
        return numbers.isOpen();
    }

    /** The sum of the numbers so far, near enough to know a total by. */
    public double sum(DecimalMark mark) {
        return common.sum() + numbers.under(mark).sum();
    }

    /**
     * How to read the column, given what else is known of its notation.
     *
     * @param forced holds whatever the values show
     * @param assumed holds where they show nothing
     * @param commaParted whether commas part the file's fields, which nobody chooses who writes 1234 as 1.234
     */
    public Reading settle(Partial forced, Partial assumed, boolean commaParted) {
        Partial known =
                forced.orElse(new Partial(numbers.shown(), dates.shown(), null)).orElse(assumed);
        Notation notation = new Notation(
                Objects.requireNonNullElse(known.mark(), DecimalMark.POINT),
                Objects.requireNonNullElse(known.order(), DateOrder.DAY_FIRST),
                Objects.requireNonNullElse(known.firstYear(), Notation.USUAL_FIRST_YEAR));
        Doubt doubt = null;
        if (Stream.of(DecimalMark.values())
                .anyMatch(mark -> type(mark, dates.inAnyOrder()).intended().isNumber())) {
            if (numbers.mayAllBeCodes() && common.isEmpty() && forced.mark() == null) {
                return Reading.TEXT;
            }
            doubt = doubtOfNumbers(forced, known, commaParted);
        } else if (type(notation.mark(), dates.inAnyOrder()).intended().isTemporal()) {
            doubt = doubtOfDates(forced, known, notation.order());
        }
        InferredType type = doubt != null ? InferredType.TEXT : type(notation.mark(), dates.under(notation.order()));
        boolean plain = type.equals(InferredType.TEXT) || !(respelt || numbers.needsNotation(notation.mark()));
        return new Reading(type, plain ? null : notation, doubt);
    }

    private @Nullable Doubt doubtOfNumbers(Partial forced, Partial known, boolean commaParted) {
        if (forced.mark() == null && numbers.isMixed()) {
            return Doubt.MIXED_DECIMAL_MARKS;
        }
        boolean open = commaParted ? numbers.hasOpenCommas() : numbers.isOpen();
        return open && known.mark() == null ? Doubt.DECIMAL_MARK : null;
    }

    private @Nullable Doubt doubtOfDates(Partial forced, Partial known, DateOrder order) {
        if (forced.order() == null && dates.isMixed()) {
            return Doubt.MIXED_DATE_ORDERS;
        }
        if (known.order() == null && (dates.mayStartWithYear() || dates.isOpen())) {
            return dates.mayStartWithYear() ? Doubt.PLACE_OF_YEAR : Doubt.DATE_ORDER;
        }
        return known.firstYear() == null && dates.hasOpenCentury(order) ? Doubt.CENTURY : null;
    }

    private InferredType type(DecimalMark mark, Tally ofDates) {
        Tally all = new Tally();
        List.of(common, numbers.under(mark), ofDates).forEach(all::addAll);
        return all.settle();
    }
}
