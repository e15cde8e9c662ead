package dev.weft.cleaning.detect;

import com.google.common.base.Strings;
import dev.weft.adapters.data.DataType;
import dev.weft.cleaning.count.Census;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoublePredicate;
import java.util.regex.Pattern;

/** Finds digits that are written in two ways in one column: with and without thousands separators, or leading zeros. */
final class Numerals implements Detector {

    private static final Pattern PLAIN = Pattern.compile("-?\\d+(\\.\\d+)?");
    private static final Pattern LARGE = Pattern.compile("-?[1-9]\\d{3,}(\\.\\d+)?");
    private static final Pattern GROUPED = Pattern.compile("-?[1-9]\\d{0,2}(,\\d{3})+(\\.\\d+)?");
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final int FEWEST_ROWS = 30;
    private static final int FEWEST_WITH_ZEROS = 3;
    private static final double NEARLY_ALL = 0.9;
    private static final double MOST = 0.75;

    @Override
    public Map<String, Finding> detect(Subject column) {
        Map<String, Finding> found = new HashMap<>();
        if (column.column().type().equals(DataType.TEXT) && column.census().filled() >= FEWEST_ROWS) {
            separators(column, found);
            lostZeros(column, found);
        }
        return found;
    }

    /** Separators keep a column from being read as numbers, so they are the fault unless nearly all numbers have them. */
    private static void separators(Subject column, Map<String, Finding> found) {
        List<Census.Value> grouped = matching(column, GROUPED);
        if (grouped.isEmpty()) {
            return;
        }
        double with = Census.weight(grouped);
        double without = Census.weight(matching(column, LARGE));
        if (with + Census.weight(matching(column, PLAIN)) < NEARLY_ALL * column.weight()
                || with >= NEARLY_ALL * (with + without)) {
            return;
        }
        DoublePredicate isUsual = Outliers.bulk(column);
        for (Census.Value value : grouped) {
            String meant = value.text().replace(",", "");
            // Out of range, the comma may be a decimal one.
            Finding.Repair repair = new Finding.Repair(meant, isUsual.test(Double.parseDouble(meant)) ? 0.97 : 0.7);
            String why = "has thousands separators, which other numbers of its column lack";
            found.put(value.text(), new Finding(Finding.Kind.NOTATION, with < without ? 0.9 : 0.7, why, repair));
        }
    }

    private static void lostZeros(Subject column, Map<String, Finding> found) {
        List<Census.Value> padded = column.values().stream()
                .filter(it -> it.text().startsWith("0") && it.text().length() > 1)
                .filter(it -> DIGITS.matcher(it.text()).matches())
                .toList();
        if (padded.size() < FEWEST_WITH_ZEROS) {
            return;
        }
        int width = padded.get(0).text().length();
        List<Census.Value> codes = matching(column, DIGITS);
        double full = Census.weight(
                codes.stream().filter(it -> it.text().length() == width).toList());
        if (full < MOST * column.weight()) {
            return;
        }
        for (Census.Value value : codes) {
            if (value.text().length() < width && !value.text().startsWith("0")) {
                String meant = Strings.padStart(value.text(), width, '0');
                String why = "shorter than the codes of its column, some of which start with 0";
                found.put(value.text(), new Finding(Finding.Kind.NOTATION, 0.8, why, new Finding.Repair(meant, 0.8)));
            }
        }
    }

    private static List<Census.Value> matching(Subject column, Pattern pattern) {
        return column.values().stream()
                .filter(it -> pattern.matcher(it.text()).matches())
                .toList();
    }
}
