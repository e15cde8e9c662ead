package dev.weft.adapters.files.grid;

import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.inference.Notation.DateOrder;
import dev.weft.adapters.inference.Notation.DecimalMark;
import dev.weft.adapters.inference.Spelling;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Knows a row that sums up those above it. Read as data, it would double every sum. */
final class TotalRow {
    private static final Pattern LABEL = Pattern.compile(
            "(?iu)(.* )?((sub|grand)?total(s|e|es|t)?|totaal|sum|summe|summa|suma|somme|gesamt(summe)?|итого|合计|合計)"
                    + "([ :(].*)?");
    private static final Pattern BARE_LABEL = Pattern.compile("(?i)(grand |sub-?)?totals?:?");
    private static final List<String> STEMS = List.of("tota", "sum", "somme", "gesamt", "итого", "合");
    private static final int LONGEST_LABEL = 40;
    private static final int FEWEST_ROWS_WITHOUT_LABEL = 3;
    private static final double DOUBLE_ERROR = 1e-9;
    private static final double MOST_ROUNDING = 1e-3;

    private TotalRow() {}

    static boolean isLabel(String cell) {
        if (cell.length() > LONGEST_LABEL) {
            return false;
        }
        String lower = cell.toLowerCase(Locale.ROOT);
        for (String stem : STEMS) {
            if (lower.contains(stem)) {
                return LABEL.matcher(cell).matches();
            }
        }
        return false;
    }

    /** Whether the cell says "total" and no more, which few names do. */
    static boolean isBareLabel(String cell) {
        return BARE_LABEL.matcher(cell).matches();
    }

    /** A label alone is not enough: there is a company called Total. */
    static boolean sumsUp(HeldRow row, Body body) {
        List<ColumnSurvey> columns = body.columns();
        int[] filled = IntStream.range(0, Math.min(row.size(), columns.size()))
                .filter(i -> !row.isBlank(i))
                .toArray();
        // A script saves a workbook's formulas without their values.
        IntPredicate isSum = i -> row.cell(i).startsWith("=SUM(") || isSum(row, i, columns.get(i));
        if (filled.length > 0 && isLabel(row.label())) {
            return columns.get(filled[0]).isTyped() || IntStream.of(filled).anyMatch(isSum);
        }
        return filled.length > 0
                && body.rows() >= FEWEST_ROWS_WITHOUT_LABEL
                && IntStream.range(0, filled[0]).anyMatch(i -> columns.get(i).filled() == body.rows())
                && IntStream.of(filled).allMatch(i -> columns.get(i).filled() > 1 && isSum.test(i));
    }

    private static boolean isSum(HeldRow row, int position, ColumnSurvey column) {
        for (DecimalMark mark : DecimalMark.values()) {
            String cell = row.cell(position);
            Object value = row.isExact(position)
                    ? Spelling.read(cell)
                    : new Notation(mark, DateOrder.DAY_FIRST, Notation.USUAL_FIRST_YEAR).read(cell);
            double sum = column.tally().sum(mark);
            // A sheet sums the digits that it does not show.
            double rounding = value instanceof BigDecimal decimal
                    ? Math.min(decimal.ulp().doubleValue() * column.filled() / 2, MOST_ROUNDING * Math.abs(sum))
                    : 0;
            if (value instanceof Number number
                    && Math.abs(number.doubleValue() - sum) < DOUBLE_ERROR * Math.abs(sum) + rounding) {
                return true;
            }
        }
        return false;
    }
}
