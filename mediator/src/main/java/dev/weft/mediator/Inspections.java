package dev.weft.mediator;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.lineage.Lineage;
import dev.weft.cleaning.lineage.ResultCells;
import dev.weft.mediator.output.MarkedRows;
import dev.weft.mediator.output.Spelling;
import dev.weft.mediator.sql.ColumnLabels;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;

/** Looks behind the result of one query: how far each cell can be trusted, or where one cell comes from. */
final class Inspections {
    private static final int LONGEST_QUOTE = 80;

    private final Job job;
    private final RelNode plan;
    private final List<String> notes = new ArrayList<>();
    private final Lineage lineage;

    /** Takes a plan whose questions about lineage are still open. */
    Inspections(Job job, RelNode plan) {
        this.job = job;
        this.plan = plan;
        this.lineage = job.quality().lineage(job.session());
    }

    Result marked() {
        RelNode marked = lineage.cells(plan).marked();
        OptionalLong lost = rowsLost();
        Rows rows = StartedRows.start(LocatedRows.run(job.session(), marked, job.quality()), job);
        notes.addAll(job.notes());
        return new Result(new MarkedRows(rows), lost, notes);
    }

    /** The estimate tries values that the query never meets, so it may fail where the query does not. */
    private OptionalLong rowsLost() {
        try {
            long lost = Math.round(lineage.impacts(plan).rowsLost());
            if (lost > 0) {
                notes.add("rows_lost: about " + lost + ". Dirty join keys or filter cells keep "
                        + (lost == 1 ? "that row" : "those rows") + " out of the result; weft review lists the cells.");
            }
            return OptionalLong.of(lost);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.BAD_VALUE) {
                throw e;
            }
            notes.add(
                    "rows_lost is not known, as the query fails on rows with other values in them. " + e.getMessage());
            return OptionalLong.empty();
        }
    }

    Result why(long row, String typedColumn) {
        if (row < 1) {
            throw invalid("There is no row " + row + ". Rows count from 1.");
        }
        List<String> names = plan.getRowType().getFieldNames().stream()
                .map(ColumnLabels::label)
                .toList();
        int column = column(typedColumn, names);
        ResultCells cells = lineage.cells(plan);
        RelNode found;
        try {
            found = cells.row(row - 1, column)
                    .map(job.session()::hold)
                    .filter(held -> job.session().count(held) > 0)
                    .orElseThrow(() -> beyondTheEnd(row));
        } catch (MisfitException e) {
            throw job.quality().locate(e, plan);
        }
        RelBuilder cell = job.session().builder().push(found);
        Object value = job.session()
                .run(cell.project(cell.field(column)).build())
                .toList()
                .get(0)
                .get(0);
        notes.add("In row " + row + ", " + names.get(column) + " is "
                + (value == null ? "NULL" : StringUtils.abbreviate(Spelling.of(value), LONGEST_QUOTE)) + ".");
        Rows sources = StartedRows.start(job.session().run(cells.sources(found)), job);
        notes.addAll(job.notes());
        return new Result(sources, notes);
    }

    private WeftException beyondTheEnd(long row) {
        long rows = job.session().count(lineage.rewrite(plan));
        return invalid("There is no row " + row + ": the result has " + rows + (rows == 1 ? " row." : " rows."));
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
                throw invalid("Several columns are named " + typed + ". Give its number, such as " + (named[0] + 1)
                        + " or " + (named[1] + 1) + ".");
            }
        }
        int number = typed.matches("\\d{1,9}") ? Integer.parseInt(typed) : 0;
        if (number < 1 || number > names.size()) {
            throw invalid("The result has no column " + typed + ". Give a number from 1 to " + names.size()
                    + ", or one of: " + String.join(", ", names) + "." + Suggestion.didYouMean(typed, names));
        }
        return number - 1;
    }

    private static WeftException invalid(String message) {
        return new WeftException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
