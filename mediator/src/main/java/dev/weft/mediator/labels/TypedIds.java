package dev.weft.mediator.labels;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.inference.Notation;
import dev.weft.mediator.output.Formulas;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Finds a pair by the ids that a person gives. */
public final class TypedIds {
    private static final Pattern NUMBER = Pattern.compile("[+-]?\\d{1,40}(?:\\.\\d{1,40})?(?:[eE][+-]?\\d{1,2})?");
    private static final MathContext DIGITS_OF_A_SHEET = new MathContext(15, RoundingMode.DOWN);

    private final MatchRows rows;
    private final Map<Integer, Map<String, List<String>>> idsByNumber = new HashMap<>();

    public TypedIds(MatchRows rows) {
        this.rows = rows;
    }

    /** The pair of exactly these ids. */
    public Pair exactly(String left, String right) {
        int one = record(0, left);
        int other = record(last(), right);
        if (one == other) {
            throw invalidArgument("A pair needs two rows, and both ids are " + left + ".");
        }
        return rows.pair(one, other);
    }

    /** The same for the cells of a sheet, where {@code 007} may have become {@code 7}. */
    Pair inCells(String left, String right) {
        return exactly(meant(0, left), meant(last(), right));
    }

    private String meant(int input, String cell) {
        String typed = Formulas.restored(cell);
        String id = rows.withId(input, typed).isPresent() ? typed : Notation.trim(typed);
        Optional<String> number = asNumber(id);
        // No spreadsheet writes a leading zero of its own accord.
        if (number.isEmpty() || id.matches("0\\d+")) {
            return id;
        }
        List<String> ids = idsByNumber
                .computeIfAbsent(
                        input,
                        own -> rows.ids(own).stream()
                                .collect(Collectors.groupingBy(
                                        each -> asNumber(each).orElse(""))))
                .getOrDefault(number.get(), List.of(id));
        boolean isRounded = new BigDecimal(id).compareTo(new BigDecimal(number.get())) == 0;
        if (ids.size() > 1 && isRounded) {
            throw invalidArgument("A spreadsheet may have made " + id + " of the id " + ids.get(0) + " or " + ids.get(1)
                    + ". Use a worksheet of `weft match ask`, or `weft match say`.");
        }
        return isRounded ? ids.get(0) : id;
    }

    /** What a spreadsheet keeps of a text that it takes for a number. */
    private static Optional<String> asNumber(String text) {
        return Optional.of(text)
                .filter(NUMBER.asMatchPredicate())
                .map(number -> new BigDecimal(number, DIGITS_OF_A_SHEET)
                        .stripTrailingZeros()
                        .toString());
    }

    private int last() {
        return rows.inputs().size() - 1;
    }

    private int record(int input, String id) {
        return rows.withId(input, id)
                .orElseThrow(() -> invalidArgument(rows.inputs().get(input) + " has no row with the id '" + id + "'."));
    }
}
