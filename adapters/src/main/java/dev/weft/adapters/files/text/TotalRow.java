package dev.weft.adapters.files.text;

import dev.weft.adapters.inference.Spelling;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A last row that is labelled as a total. Read as data, it would double every sum.
 *
 * @param fields its fields, which may yet turn out to be those of a company called Total
 */
record TotalRow(long line, List<String> fields) {
    private static final Pattern LABEL = Pattern.compile("(?i) *(grand )?(total[es]?|sum(me|ma)?|gesamt):? *");
    private static final int LONGEST_LABEL = 16;
    private static final double ROUNDING = 1e-9;

    static boolean isLabelled(CsvRow row) {
        int first = 0;
        while (first < row.size() - 1 && row.field(first).isEmpty()) {
            first++;
        }
        String field = row.field(first);
        return field.length() <= LONGEST_LABEL && LABEL.matcher(field).matches();
    }

    static TotalRow of(CsvRow row) {
        return new TotalRow(
                row.line(), IntStream.range(0, row.size()).mapToObj(row::field).toList());
    }

    /** Whether one of its numbers is the sum of those above it, with or without the first row, which may be names. */
    boolean addsUp(CsvRows rows) {
        rows.nextFilled();
        double[] first = IntStream.range(0, fields.size())
                .mapToDouble(i -> number(rows.row().field(i)))
                .toArray();
        double[] sums = new double[fields.size()];
        while (rows.nextFilled() && rows.row().line() < line) {
            for (int i = 0; i < sums.length; i++) {
                sums[i] += number(rows.row().field(i));
            }
        }
        return IntStream.range(0, sums.length).anyMatch(i -> isSum(i, sums[i]) || isSum(i, sums[i] + first[i]));
    }

    private boolean isSum(int position, double sum) {
        return Math.abs(number(fields.get(position)) - sum) < ROUNDING * Math.abs(sum);
    }

    private static double number(String field) {
        return Spelling.read(field) instanceof Number number ? number.doubleValue() : 0;
    }
}
