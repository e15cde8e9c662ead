package dev.weft.adapters.files.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.grid.CellKind;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The start of a file as one syntax cuts it, and how much that looks like a table. */
final class TrialCut {
    private static final int MOST_ROWS = 500;
    private static final int MOST_FIELDS = 20_000;
    private static final int FEWEST_ROWS = 20;
    private static final CharMatcher DELIMITERS = CharMatcher.anyOf(String.join("", Sniffer.DELIMITERS));
    private static final Pattern PROSE = Pattern.compile("[,;] ");

    private final CsvSyntax syntax;
    private final List<Row> rows = new ArrayList<>();
    private final Multiset<Integer> widths = HashMultiset.create();
    private boolean broken;
    private int fields;
    private int quoted;
    private int values;
    private int joints;
    private int spacedJoints;

    /**
     * @param uncut the number of its fields that look like several with another delimiter between them
     * @param clean whether no other delimiter stands in it at all, outside quotes and numbers
     */
    private record Row(int width, int uncut, boolean clean, boolean quoted, boolean number, boolean afterBlank) {}

    /** {@code whole} says that the sample is all of the file. If not, a quote that is open at its end is no fault. */
    TrialCut(TableFile file, String sample, boolean whole, CsvSyntax syntax, int linesToSkip) {
        this.syntax = syntax;
        StringReader text = new StringReader(sample);
        try (CsvRows lines = new CsvRows(file, text, syntax, linesToSkip)) {
            boolean afterBlank = false;
            for (CsvRow row = lines.next(); row != null && !hasEnough(); row = lines.next()) {
                if (row.extent() > 0) {
                    add(row, afterBlank);
                }
                afterBlank = row.extent() == 0;
            }
        } catch (BrokenRow e) {
            broken = whole || !e.isAtEnd();
        }
    }

    private boolean hasEnough() {
        return rows.size() >= MOST_ROWS || (fields > MOST_FIELDS && rows.size() >= FEWEST_ROWS);
    }

    private void add(CsvRow row, boolean afterBlank) {
        List<String> cells = IntStream.range(0, row.size()).mapToObj(row::cell).toList();
        int uncut = 0;
        int inQuotes = 0;
        boolean clean = true;
        for (int i = 0; i < cells.size(); i++) {
            String cell = cells.get(i);
            boolean value = CellKind.of(cell).isValue() && !cell.contains("@") && !cell.contains("://");
            values += value ? 1 : 0;
            inQuotes += row.isQuoted(i) ? 1 : 0;
            if (!row.isQuoted(i) && !value && DELIMITERS.matchesAnyOf(cell)) {
                clean = false;
                uncut += DELIMITERS.matchesAnyOf(PROSE.matcher(cell).replaceAll("")) ? 1 : 0;
            }
            if (i > 0 && !cell.isEmpty() && !row.isQuoted(i)) {
                joints++;
                spacedJoints += cell.startsWith(" ") || cells.get(i - 1).endsWith(" ") ? 1 : 0;
            }
        }
        fields += cells.size();
        quoted += inQuotes;
        boolean number = cells.size() <= 2 && CellKind.of(String.join(syntax.delimiter(), cells)) == CellKind.NUMBER;
        rows.add(new Row(cells.size(), uncut, clean, inQuotes > 0, number, afterBlank));
        if (cells.size() > 1) {
            widths.add(cells.size());
        }
    }

    CsvSyntax syntax() {
        return syntax;
    }

    boolean isBroken() {
        return broken;
    }

    boolean hasQuotedFields() {
        return quoted > 0;
    }

    /** Whether quoting is the file's habit, and not just how some of its values begin and end. */
    boolean quotesThroughout() {
        return quoted > 1 && 2 * rows.stream().filter(Row::quoted).count() > rows.size();
    }

    /** Whether nearly every delimiter has a space beside it. */
    boolean isSpaced() {
        return spacedJoints > 0 && 10 * spacedJoints >= 9 * joints;
    }

    /** The share of rows that have the usual number of fields. */
    double evenness() {
        int usual = widths.entrySet().stream()
                .mapToInt(Multiset.Entry::getCount)
                .max()
                .orElse(0);
        return usual / Math.max(1.0, rows.size() + (broken ? 1 : 0));
    }

    /**
     * Higher for a cut that parts more rows, more evenly, and leaves less uncut. It earns most by one clean row at the
     * top of the table: a header has the file's delimiter and no other, while a list in a cell may stand in every row
     * below it.
     */
    double score() {
        double parted = rows.stream()
                .filter(row -> row.width() > 1)
                .mapToDouble(row -> 2 - (double) row.uncut() / row.width())
                .sum();
        boolean header = IntStream.range(0, rows.size())
                .anyMatch(i -> rows.get(i).clean()
                        && rows.get(i).width() > 1
                        && (i + 1 < rows.size() ? rows.get(i + 1).width() > 1 : i == 0));
        return parted / Math.max(1, rows.size() + (broken ? 1 : 0))
                + evenness() / 2
                + (header ? 1 : 0)
                + 0.01 * values / Math.max(1, fields);
    }

    /** Whether the delimiter parts columns, rather than standing inside some values of a single one. */
    boolean isTable() {
        int first = Iterables.indexOf(rows, row -> row.width() > 1);
        if (first <= 0) {
            return first == 0;
        }
        int last = rows.size() - 1 - Iterables.indexOf(Lists.reverse(rows), row -> row.width() > 1);
        if (rows.get(first).afterBlank()) {
            return 2 * widths.size() > last - first;
        }
        boolean numbers = rows.stream().skip(1).allMatch(Row::number);
        boolean prose = syntax.delimiter().equals(",") && isSpaced() && values == 0;
        return widths.size() > 1
                && !numbers
                && !prose
                && 5 * widths.size() >= 4 * (last - first + 1)
                && 5 * widths.size() >= rows.size() - first;
    }
}
