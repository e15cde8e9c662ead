package dev.weft.mediator.review;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.RowChoice;
import dev.weft.cleaning.answer.StoredRow;
import dev.weft.cleaning.answer.StoredRows;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.score.CellScores;
import dev.weft.mediator.quality.Quality;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Fetches the rows in which chosen cells lie, to show them as the user reads them. */
final class RowContext {
    private static final int MOST_COLUMNS = 24;
    private static final int LONGEST_VALUE = 80;

    /** Names and titles tend to stand first. */
    private static final int LEADING_COLUMNS = 6;

    private final RowKey key;
    private final Map<String, List<StoredRow>> rows;
    private final Map<List<String>, CellAnswer> answers = new HashMap<>();

    private RowContext(PlanRunner runner, TableName table, CellScores scores, Set<String> names) {
        key = scores.key();
        RelNode stored = Keyed.stored(runner.scan(table));
        rows = new StoredRows(runner, Keyed.table(stored).orElseThrow(), stored)
                .named(key, names, RowChoice.named(key, names));
        scores.answers().forEach(answer -> answers.put(List.of(answer.row(), answer.column()), answer));
    }

    /** The cells as questions, in order. One whose row has just gone is left out. */
    static List<Question> around(List<Candidate> cells, PlanRunner runner, Quality quality) {
        Map<TableName, RowContext> tables = new HashMap<>();
        cells.stream()
                .collect(
                        Collectors.groupingBy(Candidate::table, Collectors.mapping(Candidate::row, Collectors.toSet())))
                .forEach((table, names) ->
                        tables.put(table, new RowContext(runner, table, quality.cells(table), names)));
        return cells.stream()
                .flatMap(cell -> Objects.requireNonNull(tables.get(cell.table())).question(cell).stream())
                .toList();
    }

    private Optional<Question> question(Candidate cell) {
        return rows.getOrDefault(cell.row(), List.of()).stream()
                .findFirst()
                .map(row -> new Question(cell, context(cell, row), RowMarks.of(row, key, cell.column())));
    }

    private Map<String, @Nullable String> context(Candidate cell, StoredRow row) {
        Map<String, @Nullable String> context = new LinkedHashMap<>();
        for (String column : shownColumns(cell, row.schema().columnNames())) {
            CellAnswer answer = answers.get(List.of(cell.row(), column));
            String value = answer == null ? row.text(column) : answer.value();
            context.put(column, value == null ? null : StringUtils.abbreviate(value, LONGEST_VALUE));
        }
        return context;
    }

    /** Of a wide table: the first columns, those that the reason names, and the cell's neighbours. */
    private static List<String> shownColumns(Candidate cell, List<String> columns) {
        int asked = columns.indexOf(cell.column());
        return IntStream.range(0, columns.size())
                .filter(at -> at != asked)
                .boxed()
                .sorted(Comparator.comparingInt(
                        at -> at < LEADING_COLUMNS || cell.why().contains(columns.get(at)) ? 0 : Math.abs(at - asked)))
                .limit(MOST_COLUMNS)
                .sorted()
                .map(columns::get)
                .toList();
    }
}
