package dev.weft.mediator.paths;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.score.CellScores;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.paths.PathCells.Read;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The query that counts a path's rows by the scores of their source cells. Only a doubted cell brings its row's key, so
 * the clean rows come as one group.
 */
final class SampleSql {
    /** A sample is the keys whose MD5, which stores can work out too, starts below some number of this many digits. */
    private static final int HEX_DIGITS = 8;

    private final PathSql path;
    private final List<Read> columns;
    private final Function<TableName, CellScores> scores;
    private final TableName finest;
    private final double share;

    /** The places of the columns in which not all cells have the usual score. */
    private final List<Integer> scored;

    SampleSql(PathSql path, PathCells cells, Function<TableName, CellScores> scores, TableName finest, double share) {
        this.path = path;
        this.columns = cells.columns();
        this.scores = scores;
        this.finest = finest;
        this.share = share;
        this.scored = IntStream.range(0, columns.size())
                .filter(at -> scores.apply(tableOf(at))
                        .hasEntries(columns.get(at).name().column()))
                .boxed()
                .toList();
    }

    String scoredRows() {
        StringBuilder items = new StringBuilder("count(*)");
        for (int at : scored) {
            String score = path.column(tableOf(at), scoreName(at));
            items.append(", " + score + ", CASE WHEN " + score + " < '"
                    + columns.get(at).score().usual() + "' THEN " + key(tableOf(at)) + " END");
        }
        String groups = IntStream.range(0, 2 * scored.size())
                .mapToObj(at -> String.valueOf(at + 2))
                .collect(joining(", "));
        return "SELECT " + items + " FROM " + path.joins(this::withScores) + drawing()
                + (scored.isEmpty() ? "" : " GROUP BY " + groups);
    }

    /** Adds the present one of the {@link #scoredRows}. */
    void count(Rows rows, PathTally tally) {
        double[] cells =
                columns.stream().mapToDouble(column -> column.score().usual()).toArray();
        List<@Nullable String> keys = new ArrayList<>(Collections.nCopies(cells.length, null));
        for (int place = 0; place < scored.size(); place++) {
            cells[scored.get(place)] = ((Number) requireNonNull(rows.get(2 * place + 1))).doubleValue();
            keys.set(scored.get(place), (String) rows.get(2 * place + 2));
        }
        tally.add(((Number) requireNonNull(rows.get(0))).longValue(), cells, keys);
    }

    /** The rows that are drawn from the finest table. */
    String drawnRows() {
        return "SELECT 1 FROM " + SqlNames.table(finest) + " " + path.alias(finest) + drawing();
    }

    private String drawing() {
        long below = Math.round(share * Math.pow(16, HEX_DIGITS));
        return below >> (4 * HEX_DIGITS) > 0
                ? ""
                : String.format(Locale.ROOT, " WHERE md5(%s) < '%0" + HEX_DIGITS + "x'", key(finest), below);
    }

    /** A score is taken before the joins, where its lineage is the one cell. */
    private String withScores(TableName table) {
        String added = scored.stream()
                .filter(at -> tableOf(at).equals(table))
                .map(at -> ", CLEANLINESS("
                        + SqlNames.identifier(columns.get(at).name().column()) + ") AS "
                        + SqlNames.identifier(scoreName(at)))
                .collect(joining());
        return added.isEmpty() ? SqlNames.table(table) : "(SELECT *" + added + " FROM " + SqlNames.table(table) + ")";
    }

    private String scoreName(int at) {
        String name = "score_" + at;
        while (scores.apply(tableOf(at)).schema().columnNames().stream().anyMatch(name::equalsIgnoreCase)) {
            name += "_";
        }
        return name;
    }

    private String key(TableName table) {
        CellScores cells = scores.apply(table);
        return cells.key().isFingerprint()
                ? cells.schema().columnNames().stream()
                        .map(column -> path.column(table, column))
                        .collect(joining(", ", "fingerprint(", ")"))
                : cells.key().columns().stream()
                        .map(column -> "CAST(" + path.column(table, column) + " AS text)")
                        .collect(joining(" || '|' || "));
    }

    private TableName tableOf(int at) {
        return columns.get(at).name().table();
    }
}
