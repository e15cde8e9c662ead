package dev.weft.adapters.files.grid;

import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.grid.FirstRows.Contrast;
import dev.weft.adapters.inference.Notation;
import java.util.HashSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How a file's first rows divide into titles, names and data.
 *
 * @param header the row of names and any further rows above the data, such as units; empty if there are no names
 * @param rowNames whether each row starts with a quoted name of its own for which the header has no cell, as R writes tables
 */
record Heading(List<HeldRow> titles, List<HeldRow> header, List<HeldRow> data, boolean rowNames) {
    private static final int MOST_TITLES = 50;
    private static final Pattern LABEL = Pattern.compile("(?s)#.*|//.*|.*:|[^:]+: .*");
    private static final Pattern UNIT = Pattern.compile("\\(.*\\)|\\[.*]");

    static Heading of(FirstRows first, FileOptions options) {
        List<HeldRow> rows = first.rows();
        int start = options.skip().isPresent() ? 0 : startOfTable(first);
        int headerRows = options.header().orElseGet(() -> first.isData(start) ? 0 : isUnits(first, start + 1) ? 2 : 1);
        if (start + headerRows > rows.size()) {
            throw options.wrong("header is " + headerRows + ", but there are not that many rows to take.");
        }
        List<HeldRow> data = rows.subList(start + headerRows, rows.size());
        return new Heading(
                rows.subList(0, start),
                rows.subList(start, start + headerRows),
                data,
                headerRows == 1 && hasRowNames(rows.get(start), data));
    }

    /** The names as the file has them, of which some may be blank or repeat. */
    List<String> names() {
        Stream<String> cells =
                header.stream().limit(1).flatMap(row -> row.cells().stream()).map(Notation::trim);
        return Stream.concat(rowNames ? Stream.of("") : Stream.empty(), cells).toList();
    }

    /** The fullest row above which all rows look like titles. */
    private static int startOfTable(FirstRows first) {
        List<HeldRow> rows = first.rows();
        if (rows.stream().allMatch(row -> row.extent() <= 1)) {
            return startOfList(first);
        }
        int best = 0;
        for (int row = 1; row < Math.min(rows.size(), MOST_TITLES + 1); row++) {
            boolean better =
                    best == 0 || rows.get(row).filled() > rows.get(best).filled();
            if (better && rows.get(row).filled() > 1 && startsTable(first, row)) {
                best = row;
            }
        }
        return best;
    }

    /** In a single column, only a name after a blank row, with nothing but words above and values below, shows titles. */
    private static int startOfList(FirstRows first) {
        int words = 0;
        while (words < Math.min(first.rows().size(), MOST_TITLES) && first.kind(words, 0) == CellKind.WORDS) {
            words++;
        }
        int name = words - 1;
        return name > 0
                        && first.rows().get(name).blanksAbove() > 0
                        && first.contrast(name).isNames()
                ? name
                : 0;
    }

    private static boolean startsTable(FirstRows first, int start) {
        List<HeldRow> rows = first.rows();
        HeldRow row = rows.get(start);
        // Titles and details of an export have a cell or two. Several fuller rows are a table, though another follows.
        long full = rows.subList(0, start).stream()
                .filter(above -> above.filled() > 2 && !isLabel(above))
                .count();
        if (full > 1) {
            return false;
        }
        if (first.isData(start)) {
            return rows.subList(0, start).stream()
                    .allMatch(above -> above.filled() == 1
                            && CellKind.of(above.label()) == CellKind.WORDS
                            && ((above.size() == 1 && above.label().contains(" "))
                                    || isLabel(above)
                                    || (row.blanksAbove() > 0 && above.start() == 0)));
        }
        return (start + 1 < rows.size() || row.blanksAbove() > 0)
                && IntStream.range(0, start).allMatch(above -> isTitle(first, above, start));
    }

    private static boolean isTitle(FirstRows first, int position, int start) {
        List<HeldRow> rows = first.rows();
        HeldRow above = rows.get(position);
        HeldRow names = rows.get(start);
        boolean gap = names.blanksAbove() > 0;
        if (above.size() == names.size() && above.start() == 1 && above.filled() == above.size() - 1 && !gap) {
            // A header whose first column has no name, as pandas and R write it.
            return false;
        }
        if (above.filled() == 1 || (isLabel(above) && above.filled() < names.filled())) {
            return true;
        }
        Contrast contrast = first.contrast(start);
        boolean sparse = 2 * above.filled() <= names.filled();
        if (!contrast.isNames()) {
            boolean detail = above.filled() == 2
                    && first.kind(position, 1).isValue()
                    && !first.contrast(position).typed().get(1);
            return (sparse || detail) && gap && contrast.alike() == 0;
        }
        if (contrast.words() < contrast.typed().cardinality() - names.start()) {
            return false;
        }
        // One row of words over numbers could be a dirty row of data, so something else must speak for it too.
        boolean sure = contrast.words() > 1 && new HashSet<>(names.cells()).size() >= names.filled();
        boolean hasValues = contrast.typed().stream()
                .allMatch(column -> first.kind(position, column).isValue());
        boolean otherWidth = above.size() != names.size()
                && names.size() == rows.get(start + 1).size()
                && (sure || above.size() < names.size());
        return sparse
                || (gap && above.filled() < names.filled())
                || (gap && !hasValues && (start > 1 || isLabel(above) || above.size() != names.size()))
                || (isLabel(above) && above.label().endsWith(":"))
                || (otherWidth && !hasValues)
                || (sure && position == start - 1 && namesGroups(above, names));
    }

    private static boolean isLabel(HeldRow row) {
        return LABEL.matcher(row.label()).matches();
    }

    /** Whether some cell spans its neighbour, as merged cells are saved, over a row that names every column. */
    private static boolean namesGroups(HeldRow above, HeldRow names) {
        return names.filled() == names.extent()
                && IntStream.range(1, names.extent())
                        .anyMatch(i -> above.isBlank(i) || above.cell(i).equals(above.cell(i - 1)));
    }

    /** Whether the row has words over the numbers, and nothing over the text. */
    private static boolean isUnits(FirstRows first, int position) {
        if (position >= first.rows().size() || !first.contrast(position).isNames()) {
            return false;
        }
        HeldRow row = first.rows().get(position);
        Contrast contrast = first.contrast(position);
        IntPredicate bracketed = i -> UNIT.matcher(row.cell(i).strip()).matches();
        boolean sure = contrast.words() > 1
                || IntStream.range(0, row.size()).anyMatch(bracketed)
                || (row.start() > 0 && first.rows().size() > position + 2);
        return sure
                && contrast.other() == 0
                && IntStream.range(0, row.size())
                        .allMatch(i -> contrast.typed().get(i)
                                || first.kind(position, i) == CellKind.NOTHING
                                || bracketed.test(i));
    }

    private static boolean hasRowNames(HeldRow names, List<HeldRow> data) {
        return names.quoted().cardinality() == names.size()
                && data.stream().allMatch(row -> row.extent() == names.size() + 1 && row.isQuoted(0))
                && data.stream().map(row -> row.cell(0)).distinct().count() == data.size();
    }
}
