package dev.weft.adapters.files.grid;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.files.format.FileOptions;
import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.inference.ColumnNames;
import dev.weft.adapters.source.SourceConfig;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Goes through a whole grid once, holding only its first and last rows, to settle its {@link GridLayout}. */
public final class GridSurvey {
    /** The most cells that a row may have. A format refuses a longer row before it has read all of it. */
    public static final int MOST_COLUMNS = 10_000;

    private final TableFile file;
    private final SourceConfig config;
    private final FileOptions options;

    public GridSurvey(TableFile file, SourceConfig config) {
        this.file = file;
        this.config = config;
        this.options = new FileOptions(config, file.table());
    }

    /** {@code commaParted} says that commas part the cells in the file, which is a clue to its decimal mark. */
    public GridLayout of(GridRows grid, boolean commaParted, Cancellation cancellation) {
        FilledRows rows = new FilledRows(grid, cancellation);
        int skip = options.skip().orElse(0);
        FirstRows first = new FirstRows(rows, skip);
        if (first.rows().isEmpty()) {
            throw file.unreadable("it is empty" + (skip > 0 ? " after the " + skip + " lines to skip" : "")
                    + ". A table needs at least a line of column names.");
        }
        Heading heading = Heading.of(first, options);
        Body body = new Body(width(heading));
        Footing footing = new Footing(body, options.footer());
        for (HeldRow row : heading.data()) {
            boolean opens =
                    heading.header().isEmpty() && row.equals(heading.data().get(0));
            footing.add(row, opens ? 0 : row.blanksAbove());
        }
        for (GridRow row = first.isAll() ? null : rows.next(); row != null; row = rows.next()) {
            footing.add(row, rows.blanksAbove());
        }
        return layout(heading, body, footing.finish(), commaParted);
    }

    private static int width(Heading heading) {
        return heading.header().isEmpty()
                ? heading.data().get(0).size()
                : heading.header().get(0).size() + (heading.rowNames() ? 1 : 0);
    }

    private GridLayout layout(Heading heading, Body body, List<HeldRow> footer, boolean commaParted) {
        List<String> given = new ArrayList<>(options.names().orElseGet(heading::names));
        List<ColumnSurvey> columns = body.columns();
        if (given.size() > columns.size()) {
            throw options.wrong("names lists " + given.size() + " columns, but there are " + columns.size() + ".");
        }
        given.addAll(Collections.nCopies(columns.size() - given.size(), ""));
        List<String> names = ColumnNames.distinct(given);
        // Columns with neither name nor value, to the left and right of all others, are a sheet's margins.
        IntSummaryStatistics used = IntStream.range(0, columns.size())
                .filter(i -> body.isList()
                        || !given.get(i).isEmpty()
                        || columns.get(i).filled() > 0)
                .summaryStatistics();
        List<Integer> inTable =
                IntStream.rangeClosed(used.getMin(), used.getMax()).boxed().toList();
        List<Integer> shown = inTable.stream()
                .filter(i -> config.selection().showsColumn(file.table(), "", names.get(i)))
                .toList();
        options.checkColumns(names, shown.stream().map(names::get).toList());

        TypeChoices types = new TypeChoices(options, columns, commaParted);
        List<GridLayout.Placed> placed =
                shown.stream().map(i -> types.place(i, names.get(i))).toList();
        RowNotes notes = new RowNotes(file.sheet().isEmpty() ? "line" : "row", shown.size() == inTable.size());
        notes.describe(heading, options);
        notes.describe(body, footer);
        long afterLine = heading.header().isEmpty()
                ? heading.data().get(0).line() - 1
                : heading.header().get(heading.header().size() - 1).line();
        return new GridLayout(
                afterLine,
                body.lastLine(),
                body.isList(),
                placed,
                body.rows() + (body.isList() ? body.blankRows() : 0),
                Stream.concat(notes.all().stream(), types.notes().stream()).toList());
    }
}
