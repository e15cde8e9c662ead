package dev.weft.cleaning.detect;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import dev.weft.cleaning.missing.MissingSpellings;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds cells that hold no value, openly or in disguise. The more of a column is missing, the likelier it is optional,
 * and the less each gap is doubted.
 */
final class MissingValues implements Detector {
    private static final Pattern FILLER = Pattern.compile("[-–—?._* ]+|x{3,}");
    private static final Pattern NINES = Pattern.compile("-?9{2,}(\\.(0*|9+))?|-1(\\.0*)?");
    private static final Pattern REPEATED_DIGIT = Pattern.compile("[- ()]*([09])(\\1|[- ()]){4,}");
    private static final Set<String> DAYS = Set.of(
            "0001-01-01",
            "1753-01-01",
            "1800-01-01",
            "1899-12-30",
            "1899-12-31",
            "1900-01-01",
            "1901-01-01",
            "1970-01-01",
            "2099-12-31",
            "2999-12-31",
            "9999-01-01",
            "9999-12-31");

    private static final int LONGEST = 16;
    private static final int FEWEST_ROWS = 50;
    private static final int FEWEST_OTHERS = 5;
    private static final double NEARLY_NONE = 0.02;
    private static final double FEW = 0.06;
    private static final double OPTIONAL = 0.2;

    /** That a value is missing does not show that NULL is right: the true one may be known elsewhere. */
    private static final Finding.Repair TO_NULL = new Finding.Repair(null, 0.6);

    private static final int MOST_COMPARED = 2000;

    private final @Nullable MissingSpellings declared;

    /** @param declared the user's list for the column, which replaces all guessing */
    MissingValues(@Nullable MissingSpellings declared) {
        this.declared = declared;
    }

    /** @param isDamaged whether the table has errors of other kinds. Without them, more than a few gaps are sooner meant. */
    static Optional<Finding> ofNull(Census census, boolean isDamaged) {
        double share = (double) census.nulls() / census.rows();
        if (census.nulls() == 0 || census.filled() < FEWEST_ROWS || share > FEW) {
            return Optional.empty();
        }
        String why = String.format(
                Locale.ROOT, "missing, though %,d of the %,d rows have a value", census.filled(), census.rows());
        return Optional.of(new Finding(Finding.Kind.MISSING, share <= NEARLY_NONE ? 0.7 : isDamaged ? 0.6 : 0.3, why));
    }

    @Override
    public Map<String, Finding> detect(Subject column) {
        return declared == null ? guessed(column) : listed(column, declared);
    }

    private static Map<String, Finding> listed(Subject column, MissingSpellings spellings) {
        DataType type = column.valueType();
        Set<Double> positions = spellings.words().stream()
                .map(word -> column.isText() ? Double.NaN : Outliers.position(type, word))
                .filter(Double::isFinite)
                .collect(Collectors.toSet());
        Map<String, Finding> found = new HashMap<>();
        for (Census.Value value : column.values()) {
            String text = value.text();
            if (isBlank(text)) {
                if (value.rows() <= FEW * column.census().rows()) {
                    found.put(text, placeholder(text, 0.7, TO_NULL));
                }
            } else if (spellings.isMissing(text)
                    || (!positions.isEmpty() && positions.contains(Outliers.position(type, text)))) {
                found.put(text, placeholder(text, 0.97, new Finding.Repair(null, 0.98)));
            }
        }
        return found;
    }

    private static Map<String, Finding> guessed(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        boolean isText = column.column().type().equals(DataType.TEXT);
        Supplier<MissingSpellings> spellings = Suppliers.memoize(() -> spellingsOf(column));
        for (Census.Value value : column.values()) {
            double share = (double) value.rows() / column.census().rows();
            double error = isText && value.text().length() <= LONGEST ? asText(column, value, share, spellings) : 0;
            if (error == 0 && share <= OPTIONAL && isSentinel(column, value)) {
                error = 0.9;
            }
            if (error > 0) {
                double least = Misfits.isMisfit(column, value.text()) ? Misfits.NOT_A_NUMBER : 0;
                found.put(value.text(), placeholder(value.text(), Math.max(least, error), TO_NULL));
            }
        }
        return found;
    }

    private static Finding placeholder(String text, double error, Finding.Repair repair) {
        String why = isBlank(text) ? "blank" : "'" + text + "' stands for a missing value";
        return new Finding(Finding.Kind.PLACEHOLDER, error, why, repair);
    }

    private static MissingSpellings spellingsOf(Subject column) {
        return MissingSpellings.among(column.values().stream()
                .limit(MOST_COMPARED)
                .flatMap(value ->
                        Collections.nCopies((int) Math.min(FEWEST_OTHERS, value.rows()), value.text()).stream())
                .toList());
    }

    private static boolean isBlank(String text) {
        return MissingSpellings.trimmed(text).isBlank();
    }

    private static double asText(
            Subject column, Census.Value value, double share, Supplier<MissingSpellings> spellings) {
        String text = MissingSpellings.trimmed(value.text()).strip().toLowerCase(Locale.ROOT);
        double asMark = share <= OPTIONAL ? 0.92 : share <= 0.5 ? 0.6 : 0;
        if (text.isEmpty()) {
            return share <= FEW ? 0.7 : 0;
        } else if (MissingSpellings.USUAL.isMissing(text)) {
            double asWord = share <= OPTIONAL / 2 ? 0.8 : 0;
            return !spellings.get().isMissing(value.text()) ? 0 : MissingSpellings.isMark(text) ? asMark : asWord;
        } else if (FILLER.matcher(text).matches()) {
            // Among signs, where a dash is a value, so are these.
            return spellings.get().isMissing("-") ? asMark : 0;
        }
        return column.isText()
                        && share <= OPTIONAL
                        && REPEATED_DIGIT.matcher(text).matches()
                        && value.rows() > 1
                        && column.census().distinct() * value.rows()
                                > 3 * column.census().filled()
                ? 0.8
                : 0;
    }

    /** A well-known stand-in counts only where it lies apart from all real values. */
    private static boolean isSentinel(Subject column, Census.Value value) {
        DataType type = column.lineType();
        if (!looksLikeSentinel(type, value.text())) {
            return false;
        }
        double[] others = column.values().stream()
                .filter(other -> !looksLikeSentinel(type, other.text()))
                .mapToDouble(other -> Outliers.position(type, other.text()))
                .filter(Double::isFinite)
                .sorted()
                .toArray();
        if (others.length < FEWEST_OTHERS) {
            return false;
        }
        double own = Outliers.position(type, value.text());
        double gap =
                Arrays.stream(others).map(other -> Math.abs(other - own)).min().orElseThrow();
        // The ends are left out, as they may be errors too.
        double range = others[others.length - 1 - others.length / 12] - others[others.length / 12];
        if (type.isTemporal()) {
            return gap > Math.max(366, range / 4);
        }
        return gap > 1.2 * range || (own < 0 && others[0] >= 0);
    }

    private static boolean looksLikeSentinel(DataType type, String text) {
        return type.isNumber()
                ? (text.startsWith("9") || text.startsWith("-"))
                        && NINES.matcher(text).matches()
                : type.isTemporal() && text.length() >= 10 && DAYS.contains(text.substring(0, 10));
    }
}
