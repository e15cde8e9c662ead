package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds lineage against nested loops over the same rows, on random joins, filters and aggregates. */
class LineageLawTest {
    private static final List<String> COLUMNS = List.of("id", "k", "x", "y");

    private record Cell(String name, String value, double score) {}

    /** A row of each table so far, or an empty one where an outer join found none, and the cells of its conditions. */
    private record Row(List<List<Cell>> tables, Set<Cell> conditions) {
        List<Cell> cell(Column column) {
            List<Cell> cells = tables.get(column.table());
            return cells.isEmpty() ? cells : List.of(cells.get(column.at()));
        }

        String value(Column column) {
            return cell(column).isEmpty() ? null : cell(column).get(0).value();
        }

        Row reading(Column... columns) {
            Set<Cell> more = new HashSet<>(conditions);
            List.of(columns).forEach(column -> more.addAll(cell(column)));
            return new Row(tables, more);
        }

        Row with(List<Cell> other) {
            List<List<Cell>> wider = new ArrayList<>(tables);
            wider.add(other);
            return new Row(wider, conditions);
        }
    }

    private record Column(int table, int at) {
        @Override
        public String toString() {
            return "t" + table + "." + COLUMNS.get(at) + "::text";
        }
    }

    private final Random random = new Random(6);
    private final Map<String, List<List<Cell>>> tables = new HashMap<>();

    @Test
    void agreesWithNestedLoops(@TempDir Path folder) {
        try (Lake lake = new Lake(folder)) {
            for (String table : List.of("a", "b")) {
                lake.write(
                        table,
                        String.join(",", COLUMNS),
                        60,
                        id -> id + "," + cell(id, 0, 45) + "," + cell(id, 1, 9) + "," + cell(id, 2, 5));
                tables.put(table, read(lake, table));
            }
            long suspects = 0;
            for (int trial = 0; trial < 20; trial++) {
                suspects += trial(lake);
            }
            assertThat(suspects).isGreaterThan(50);
        }
    }

    private String cell(int id, int column, int values) {
        return id % 30 == 1 + column / 2 ? "bad" : String.valueOf(random.nextInt(values));
    }

    private static List<List<Cell>> read(Lake lake, String table) {
        String figures = COLUMNS.stream()
                .map(column -> column + "::text, CLEANLINESS(" + column + ")")
                .collect(Collectors.joining(", "));
        return lake.sql("SELECT " + figures + " FROM lake." + table).stream()
                .map(row -> COLUMNS.stream()
                        .map(column -> new Cell(
                                "lake." + table + " " + row.get(0) + " " + column,
                                (String) row.get(2 * COLUMNS.indexOf(column)),
                                (Double) row.get(2 * COLUMNS.indexOf(column) + 1)))
                        .toList())
                .toList();
    }

    private long trial(Lake lake) {
        StringBuilder from = new StringBuilder(" FROM lake.a t0");
        List<Row> rows = tables.get("a").stream()
                .map(row -> new Row(List.of(row), Set.of()))
                .toList();
        int count = 1 + random.nextInt(3);
        for (int table = 1; table < count; table++) {
            String name = random.nextBoolean() ? "a" : "b";
            boolean outer = random.nextInt(3) == 0;
            Column left = new Column(random.nextInt(table), random.nextInt(2));
            Column right = new Column(table, random.nextInt(2));
            from.append((outer ? " LEFT" : "") + " JOIN lake." + name + " t" + table + " ON " + left + " = " + right);
            rows = rows.stream()
                    .flatMap(row -> joined(row, name, left, right, outer).stream())
                    .toList();
        }
        if (random.nextBoolean()) {
            Column tested = column(count);
            from.append(" WHERE " + tested + " > '2'");
            rows = rows.stream()
                    .filter(row ->
                            row.value(tested) != null && row.value(tested).compareTo("2") > 0)
                    .map(row -> row.reading(tested))
                    .toList();
        }
        Column value = column(count);
        List<Column> keys = new ArrayList<>();
        boolean groups = random.nextBoolean();
        for (int table = 0; table < (groups ? 1 : count); table++) {
            keys.add(groups ? column(count) : new Column(table, 0));
        }
        String named = keys.stream().map(Column::toString).collect(Collectors.joining(", "));
        String shown = groups ? "max(" + value + ")" : value.toString();
        String rest = from + (groups ? " GROUP BY " + named : "");
        Map<List<String>, List<Set<Cell>>> expected = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> keys.stream().map(row::value).toList(),
                        Collectors.mapping(
                                row -> row.reading(value, groups ? keys.get(0) : value)
                                        .conditions(),
                                Collectors.toList())));

        String query = "SELECT CLEANLINESS(" + shown + "), SUSPECTS(" + shown + "), " + named + rest;
        List<List<Object>> asked = lake.sql(query);
        assertThat(asked).as(query).hasSize(expected.size());
        asked.forEach(
                row -> check(query, expected.get(row.subList(2, row.size())), (Double) row.get(0), (Long) row.get(1)));
        checkShown(lake, "SELECT " + shown + ", " + named + rest, expected);
        return asked.stream().mapToLong(row -> (Long) row.get(1)).sum();
    }

    private void checkShown(Lake lake, String query, Map<List<String>, List<Set<Cell>>> expected) {
        List<List<Set<Cell>>> inOrder = new ArrayList<>();
        try (Result result = lake.weft.quality(query, SqlOptions.DEFAULT, new Cancellation())) {
            while (result.next()) {
                inOrder.add(expected.get(result.row().subList(1, result.fields().size())));
                check(query, inOrder.get(inOrder.size() - 1), result.cleanliness(0), result.suspects(0));
            }
        }
        assertThat(inOrder).as(query).hasSize(expected.size());
        if (!inOrder.isEmpty()) {
            int row = random.nextInt(inOrder.size());
            assertThat(lake.weft.why(query, row + 1, "1", SqlOptions.DEFAULT, new Cancellation()).toList().stream()
                            .map(it -> it.get(0) + " " + it.get(1) + " " + it.get(2) + "=" + it.get(3)))
                    .as(query)
                    .containsExactlyInAnyOrderElementsOf(distinct(inOrder.get(row)).stream()
                            .map(cell -> cell.name() + "=" + cell.value())
                            .toList());
        }
    }

    private static void check(String query, List<Set<Cell>> rows, double cleanliness, long suspects) {
        double mean = rows.stream()
                .mapToDouble(cells -> cells.stream().mapToDouble(Cell::score).reduce(1, (left, right) -> left * right))
                .average()
                .orElseThrow();
        assertThat(cleanliness).as(query).isCloseTo(mean, within(1e-6));
        assertThat(suspects)
                .as(query)
                .isEqualTo(distinct(rows).stream()
                        .filter(cell -> cell.score() < 0.5)
                        .count());
    }

    private static Set<Cell> distinct(List<Set<Cell>> rows) {
        return rows.stream().flatMap(Set::stream).collect(Collectors.toSet());
    }

    private List<Row> joined(Row row, String table, Column left, Column right, boolean outer) {
        List<Row> found = tables.get(table).stream()
                .map(row::with)
                .filter(both -> both.value(left) != null && Objects.equals(both.value(left), both.value(right)))
                .map(both -> both.reading(left, right))
                .toList();
        return found.isEmpty() && outer ? List.of(row.with(List.of()).reading(left)) : found;
    }

    private Column column(int tableCount) {
        return new Column(random.nextInt(tableCount), 1 + random.nextInt(3));
    }
}
