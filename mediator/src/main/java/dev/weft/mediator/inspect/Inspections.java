package dev.weft.mediator.inspect;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.cleaning.lineage.Lineage;
import dev.weft.cleaning.lineage.ResultCells;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.LocatedRows;
import dev.weft.mediator.job.StartedRows;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.output.MarkedRows;
import dev.weft.mediator.output.ValueText;
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Looks behind the result of one query: how far each cell can be trusted, or where one cell comes from. */
public final class Inspections {
    private static final int LONGEST_QUOTE = 80;
    private static final int MOST_SOURCES = 25;

    private final Job job;
    private final RelNode plan;
    private final List<String> notes = new ArrayList<>();
    private final Lineage lineage;

    /**
     * One cell of the result.
     *
     * @param hasChanged whether its row has other values than when it was named
     * @param worst the least clean of its source cells
     * @param count how many source cells it has in all
     */
    public record Traced(
            String column, @Nullable Object value, boolean hasChanged, List<SourceCell> worst, long count) {}

    public Inspections(Job job, Statement.Query query) {
        this.job = job;
        this.plan = job.typedPlan(query);
        this.lineage = job.quality().lineage(job.session());
    }

    public Answer marked() {
        RelNode marked = lineage.cells(plan).marked();
        OptionalLong lost = rowsLost();
        if (lost.orElse(0) > 0) {
            notes.add("rows_lost: about " + lost.getAsLong() + ". Dirty join keys or filter cells keep "
                    + (lost.getAsLong() == 1 ? "that row" : "those rows")
                    + " out of the result; `weft review` lists the cells.");
        }
        return started(marked, lost);
    }

    /** As {@link #marked}, with rows that know their {@link RowName}, and no note on those that are lost. */
    public Answer named() {
        return started(lineage.cells(plan).identified(), rowsLost());
    }

    private Answer started(RelNode marked, OptionalLong lost) {
        Rows rows = StartedRows.start(LocatedRows.run(job, marked), job);
        notes.addAll(job.notes());
        return new Answer(new MarkedRows(rows), notes).losing(lost);
    }

    /** The estimate tries values that the query never meets, so it may fail where the query does not. */
    private OptionalLong rowsLost() {
        try {
            return OptionalLong.of(Math.round(lineage.impacts(plan).rowsLost()));
        } catch (WeftException e) {
            if (e.code() != ErrorCode.BAD_VALUE) {
                throw e;
            }
            notes.add(
                    "rows_lost is not known, as the query fails on rows with other values in them. " + e.getMessage());
            return OptionalLong.empty();
        }
    }

    public Answer why(long row, String typedColumn) {
        if (row < 1) {
            throw invalidArgument("There is no row " + row + ". Rows count from 1.");
        }
        List<String> names = ColumnLabels.labels(plan);
        int column = column(typedColumn, names);
        ResultCells cells = lineage.cells(plan);
        RelNode found = held(() -> cells.row(row - 1, column)).orElseThrow(() -> beyondTheEnd(row));
        Object value = values(found).get(column);
        notes.add("In row " + row + ", " + names.get(column) + " is "
                + (value == null ? "NULL" : StringUtils.abbreviate(ValueText.of(value), LONGEST_QUOTE)) + ".");
        Rows sources = StartedRows.start(job.session().run(cells.sources(found)), job);
        notes.addAll(job.notes());
        return new Answer(sources, notes);
    }

    /** A cell by its row's name and its column's place from 0, unless the result no longer has it. */
    public Optional<Traced> trace(RowName row, int column) {
        if (column < 0 || column >= plan.getRowType().getFieldCount()) {
            return Optional.empty();
        }
        ResultCells cells = lineage.cells(plan);
        return held(() -> cells.row(row.identity(), row::hasValues, column)).map(found -> {
            List<@Nullable Object> values = values(found);
            List<SourceCell> worst = new ArrayList<>();
            long count = 0;
            try (Rows sources = job.session().run(cells.sources(found))) {
                while (sources.next()) {
                    if (count++ < MOST_SOURCES) {
                        worst.add(SourceCell.of(sources));
                    }
                }
            }
            return new Traced(
                    ColumnLabels.label(plan.getRowType().getFieldNames().get(column)),
                    values.get(column),
                    !row.hasValues(values),
                    worst,
                    count);
        });
    }

    private Optional<RelNode> held(Supplier<Optional<RelNode>> row) {
        try {
            return row.get()
                    .map(job.session()::hold)
                    .filter(held -> job.session().count(held) > 0);
        } catch (MisfitException e) {
            throw job.quality().locate(e, plan);
        }
    }

    private List<@Nullable Object> values(RelNode row) {
        RelBuilder b = job.session().builder().push(row);
        b.project(b.fields().subList(0, plan.getRowType().getFieldCount()));
        return job.session().run(b.build()).toList().get(0);
    }

    private WeftException beyondTheEnd(long row) {
        long rows = job.session().count(lineage.rewrite(plan));
        return invalidArgument("There is no row " + row + ": the result has " + Plurals.count(rows, "row") + ".");
    }

    /** A name as it is spelt, or else in any case, or else a number from 1. */
    private static int column(String typed, List<String> names) {
        for (Predicate<String> rule : List.<Predicate<String>>of(typed::equals, typed::equalsIgnoreCase)) {
            int[] named = IntStream.range(0, names.size())
                    .filter(at -> rule.test(names.get(at)))
                    .toArray();
            if (named.length == 1) {
                return named[0];
            } else if (named.length > 1) {
                throw invalidArgument("Several columns are named " + typed + ". Give its number, such as "
                        + (named[0] + 1) + " or " + (named[1] + 1) + ".");
            }
        }
        int number = typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
        if (number < 1 || number > names.size()) {
            throw invalidArgument("The result has no column " + typed + ". Give a number from 1 to " + names.size()
                    + ", or one of: " + String.join(", ", names) + "." + Suggestion.didYouMean(typed, names));
        }
        return number - 1;
    }
}
