package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Finds cells that hold no value, openly or in disguise. The more of a column is missing, the likelier it is optional,
 * and the less each gap is doubted.
 */
final class MissingValues implements Detector {
    private static final Set<String> MARKS = Set.of(
            "n/a",
            "n.a.",
            "n.a",
            "#n/a",
            "null",
            "(null)",
            "<null>",
            "\\n",
            "nan",
            "undefined",
            "(blank)",
            "#value!",
            "#ref!",
            "#div/0!");

    /** These can also be true answers, or names. */
    private static final Set<String> WORDS = Set.of(
            "na",
            "none",
            "nil",
            "unknown",
            "unk",
            "missing",
            "empty",
            "blank",
            "tbd",
            "tba",
            "not available",
            "not applicable",
            "not known",
            "not specified",
            "unspecified",
            "no data",
            "xxx",
            "xxxx");

    private static final Pattern FILLER = Pattern.compile("[-–—?._* ]*");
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

    static Optional<Finding> ofNull(Subject column) {
        Census census = column.census();
        double share = (double) census.nulls() / census.rows();
        if (census.nulls() == 0 || census.filled() < FEWEST_ROWS || share > FEW) {
            return Optional.empty();
        }
        String why = String.format(
                Locale.ROOT, "missing, though %,d of the %,d rows have a value", census.filled(), census.rows());
        return Optional.of(new Finding(Finding.Kind.MISSING, share <= NEARLY_NONE ? 0.7 : 0.6, why));
    }

    /** Whether a text means "missing" in any column. */
    static boolean isMark(String text) {
        return MARKS.contains(text.strip().toLowerCase(Locale.ROOT))
                || FILLER.matcher(text).matches();
    }

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        boolean isText = column.column().type().equals(DataType.TEXT);
        for (Census.Value value : column.values()) {
            double share = (double) value.rows() / column.census().rows();
            double error = isText && value.text().length() <= LONGEST ? asText(column, value, share) : 0;
            if (error == 0 && share <= OPTIONAL && isSentinel(column, value)) {
                error = 0.9;
            }
            if (error > 0) {
                String why = value.text().isBlank() ? "blank" : "'" + value.text() + "' stands for a missing value";
                found.put(value.text(), new Finding(Finding.Kind.PLACEHOLDER, error, why, TO_NULL));
            }
        }
        return found;
    }

    private static double asText(Subject column, Census.Value value, double share) {
        String text = value.text().strip().toLowerCase(Locale.ROOT);
        boolean isAmongCodes = text.length() <= 3 && !text.isEmpty() && isAmongItsLike(column, value);
        if (text.isEmpty()) {
            return share <= FEW ? 0.7 : 0;
        } else if (MARKS.contains(text) || (FILLER.matcher(text).matches() && !isAmongCodes)) {
            return share <= OPTIONAL ? 0.92 : share <= 0.5 ? 0.6 : 0;
        } else if (WORDS.contains(text) && !isAmongCodes) {
            boolean isCategory = text.equals("none") && column.census().distinct() <= 20 && share > NEARLY_NONE;
            return share <= OPTIONAL / 2 && !isCategory ? 0.8 : 0;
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

    /** "NA" is a place among codes of two capitals, and "-" a sign among signs. */
    private static boolean isAmongItsLike(Subject column, Census.Value value) {
        if (!WORDS.contains(value.text().toLowerCase(Locale.ROOT))
                && !FILLER.matcher(value.text()).matches()) {
            return false;
        }
        String shape = Patterns.exactShape(value.text().replace('-', '+'));
        long like = column.values().stream()
                .filter(other -> other.text().length() == value.text().length() && !other.equals(value))
                .filter(other -> Patterns.exactShape(other.text()).equals(shape))
                .count();
        return 3 * like >= column.values().size();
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
