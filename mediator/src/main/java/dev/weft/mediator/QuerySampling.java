package dev.weft.mediator;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.TableSample.Cell;
import dev.weft.mediator.TableSample.Doubt;
import dev.weft.mediator.inspect.Inspections;
import dev.weft.mediator.inspect.SourceCell;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.output.MarkedRows;
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;

/** Takes the first rows of a table or view by a query. */
final class QuerySampling {
    private final Job job;
    private final Statement.Query query;

    QuerySampling(Job job, String sqlName, int size) {
        this.job = job;
        this.query = new Statement.Query("SELECT * FROM " + sqlName + " LIMIT " + size, 0);
    }

    TableSample plain(Optional<String> unmarked) {
        RelNode plan = Queries.plan(job, query, job.storedReading());
        try (Rows rows = job.session().run(plan)) {
            return sample(rows, column -> Optional.empty(), unmarked);
        }
    }

    /** Lineage reads the sources, so where that fails a materialized view still has its rows to show. */
    TableSample marked() {
        try (MarkedRows rows = new MarkedRows(job.session()
                .run(job.quality()
                        .lineage(job.session())
                        .cells(job.typedPlan(query))
                        .marked()))) {
            return sample(
                    rows,
                    column -> Optional.of(new Trust(rows.cleanliness(column), rows.suspects(column)))
                            .filter(trust -> trust.suspects() > 0),
                    Optional.empty());
        } catch (WeftException e) {
            job.cancellation().check();
            return plain(Optional.of(e.getMessage()));
        }
    }

    private static TableSample sample(Rows rows, IntFunction<Optional<Trust>> trust, Optional<String> unmarked) {
        List<Field> fields = ColumnLabels.labelled(rows.fields());
        List<List<Cell>> cells = new ArrayList<>();
        while (rows.next()) {
            cells.add(IntStream.range(0, fields.size())
                    .mapToObj(at -> new Cell(rows.get(at), trust.apply(at), Optional.empty()))
                    .toList());
        }
        return new TableSample(fields, cells, Optional.empty(), unmarked);
    }

    /** The likeliest errors among the source cells behind a cell of {@link #marked}. */
    List<Doubt> doubts(int row, String column, int most) {
        List<Doubt> doubts = new ArrayList<>();
        try (Rows cells = new Inspections(job, query).why(row, column).rows()) {
            while (doubts.size() < most && cells.next()) {
                SourceCell cell = SourceCell.of(cells);
                if (!cell.why().isEmpty()) {
                    doubts.add(new Doubt(
                            cell.table(),
                            cell.row(),
                            cell.column(),
                            Optional.ofNullable(cell.value()),
                            1 - cell.cleanliness(),
                            cell.why(),
                            cell.suggestion()));
                }
            }
        }
        return doubts;
    }
}
