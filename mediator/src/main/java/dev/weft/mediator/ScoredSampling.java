package dev.weft.mediator;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.score.CellScores;
import dev.weft.mediator.TableSample.Cell;
import dev.weft.mediator.TableSample.Doubt;
import dev.weft.mediator.federation.Session;
import dev.weft.mediator.job.Job;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Takes a few rows of a table with their keys, and looks up the scores of just their cells. */
final class ScoredSampling {
    private final Session session;
    private final TableName table;
    private final RelNode read;
    private final List<Field> fields;
    private final CellScores scores;

    ScoredSampling(Job job, TableName table) {
        this.session = job.session();
        this.table = table;
        this.read = job.binder().rows(table);
        this.fields = Types.fields(read.getRowType());
        this.scores = job.quality().underRules(session, table);
    }

    TableSample take(int size, boolean isSuspectsOnly) {
        List<Doubt> likeliest =
                doubts(session.builder().push(scores.suspects(session)).limit(0, size));
        List<List<@Nullable Object>> rows =
                isSuspectsOnly ? named(likeliest.stream().map(Doubt::row).toList()) : run(keyed().limit(0, size));
        Map<List<String>, Doubt> doubts = new HashMap<>();
        doubtsIn(rows).forEach(it -> doubts.put(List.of(it.row(), it.column()), it));
        return new TableSample(
                fields,
                rows.stream().map(row -> cells(row, doubts)).toList(),
                Optional.of(new TableSample.Judgement(
                        Trust.of(scores.summary()), Trust.byColumn(scores.summary()), likeliest)),
                Optional.empty());
    }

    /** The table's columns, and then each row's name. */
    private RelBuilder keyed() {
        RowKey key = scores.key();
        RelBuilder b = session.builder()
                .push(key.isFingerprint() ? Keyed.withOccurrence(session, read) : Keyed.withParts(read, key));
        List<RexNode> parts = b.fields().subList(fields.size(), b.fields().size());
        List<RexNode> columns = new ArrayList<>(b.fields().subList(0, fields.size()));
        columns.add(key.isFingerprint() ? RowKey.withOccurrence(parts.get(0), parts.get(1)) : RowKey.written(parts));
        return b.project(columns);
    }

    private List<List<@Nullable Object>> named(List<String> names) {
        RelBuilder b = keyed();
        return run(among(b, b.field(fields.size()), names)).stream()
                .sorted(Comparator.comparingInt(row -> names.indexOf(name(row))))
                .toList();
    }

    private List<Doubt> doubtsIn(List<List<@Nullable Object>> rows) {
        RelBuilder b = scores.cells(session);
        List<RexNode> doubt = new ArrayList<>(b.fields().subList(2, b.fields().size()));
        doubt.add(0, scores.key().isFingerprint() ? RowKey.withOccurrence(b.field(0), b.field(1)) : b.field(0));
        b.project(doubt);
        return doubts(among(b, b.field(0), rows.stream().map(this::name).toList()));
    }

    private static RelBuilder among(RelBuilder b, RexNode name, List<String> names) {
        return b.filter(b.or(names.stream()
                .distinct()
                .map(each -> Expressions.call("=", name, Literals.text(each)))
                .toList()));
    }

    /** Reads cells in the form that {@link CellScores#suspects} gives them. */
    private List<Doubt> doubts(RelBuilder cells) {
        return run(cells).stream()
                .map(cell -> new Doubt(
                        table.toString(),
                        String.valueOf(cell.get(0)),
                        String.valueOf(cell.get(1)),
                        Optional.ofNullable((String) cell.get(2)),
                        ((Number) requireNonNull(cell.get(3))).doubleValue(),
                        Objects.toString(cell.get(4), ""),
                        Optional.ofNullable((String) cell.get(5))))
                .toList();
    }

    private List<Cell> cells(List<@Nullable Object> row, Map<List<String>, Doubt> doubts) {
        List<Cell> cells = new ArrayList<>();
        for (int at = 0; at < fields.size(); at++) {
            Optional<Doubt> doubt = Optional.ofNullable(
                    doubts.get(List.of(name(row), fields.get(at).name())));
            cells.add(new Cell(
                    row.get(at), doubt.map(it -> new Trust(1 - it.error(), it.error() > 0.5 ? 1 : 0)), doubt));
        }
        return cells;
    }

    private String name(List<@Nullable Object> row) {
        return String.valueOf(row.get(fields.size()));
    }

    private List<List<@Nullable Object>> run(RelBuilder b) {
        return session.run(b.build()).toList();
    }
}
