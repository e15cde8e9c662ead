package dev.weft.linkage.profile;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.expression.Literals;
import dev.weft.linkage.semantic.Hints;
import dev.weft.linkage.semantic.RowSample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongSupplier;
import org.apache.calcite.rex.RexNode;

/**
 * All of a column's distinct values while they are few, else some of them, weighted to stand for all rows. A value's
 * chance grows with its rows and is decided by its hash, so the sample does not depend on the order of arrival, and
 * the engine can tell which values it has no use for.
 */
final class ValueSample {
    /** The most distinct values that are kept whole, and the expected size of a sample. */
    static final int SIZE = 10_000;

    /** Patterns and words are taken from this much of a value, which is enough to tell that it has no type. */
    private static final int LONGEST = Hints.LONGEST + 1;

    /**
     * A value that was kept.
     *
     * @param text its start
     * @param length its whole length in code points
     * @param rows the rows that it stands for
     */
    record Entry(String text, int length, double position, double rows, long hash) {}

    private final LongSupplier tableRows;
    private final List<Entry> entries = new ArrayList<>();
    private boolean whole = true;
    private double rate = 1;

    /** Takes the number of the table's rows, which it asks for only if the values are too many to keep. */
    ValueSample(LongSupplier tableRows) {
        this.tableRows = tableRows;
    }

    /** The chance of a value that has one row, in a table with this many. */
    private static double rate(long rows) {
        return Math.min(1, (double) SIZE / (double) Math.max(1, rows));
    }

    /** A text above the digest of each value with this count that may be drawn, and of all below the least rank. */
    static RexNode bound(RexNode count, long tableRows, double leastRank) {
        double rate = rate(tableRows);
        List<RexNode> cases = new ArrayList<>();
        for (long rows = 1; (double) rows * rate < 1; rows *= 2) {
            cases.add(call("<=", count, Literals.integer(rows)));
            cases.add(Folding.digestAbove(Math.max(leastRank, (double) rows * rate)));
        }
        cases.add(Folding.digestAbove(1));
        return cases.size() == 1 ? cases.get(0) : call("case", cases);
    }

    void add(String value, long rows, long hash, double position) {
        if (whole || isDrawn(hash, (double) rows)) {
            entries.add(new Entry(
                    ValueTexts.start(value, LONGEST),
                    value.codePointCount(0, value.length()),
                    position,
                    (double) rows,
                    hash));
        }
        if (whole && entries.size() > SIZE) {
            thin();
        }
    }

    /** From now on it is a sample. */
    void thin() {
        rate = rate(tableRows.getAsLong());
        whole = false;
        entries.removeIf(entry -> !isDrawn(entry.hash, entry.rows));
    }

    private boolean isDrawn(long hash, double rows) {
        return Folding.rank(hash) < rows * rate;
    }

    boolean isWhole() {
        return whole;
    }

    /** The values, in an order that does not depend on how they arrived. */
    List<Entry> entries() {
        entries.sort(Comparator.comparingLong(Entry::hash).thenComparing(Entry::text));
        return whole
                ? entries
                : entries.stream()
                        .map(it -> new Entry(it.text, it.length, it.position, Math.max(it.rows, 1 / rate), it.hash))
                        .toList();
    }

    /** The rows on which the column's semantic type is tried. */
    RowSample drawRows() {
        RowSample drawn = new RowSample();
        double passed = 0;
        for (Entry entry : entries()) {
            drawn.add(entry.text, Math.round(passed + entry.rows) - Math.round(passed));
            passed += entry.rows;
        }
        return drawn;
    }
}
