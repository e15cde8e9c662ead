package dev.weft.benchmarks.keys.data;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** A made-up table while it is being drawn, with its names in snake_case. */
final class TableDraft {
    /** Some columns of this table that refer to a key of another. */
    record Tie(List<String> columns, TableDraft parent, List<String> key) {}

    final String thing;

    /** What its key and the references to it are named after, which is not always the table. */
    final String alias;

    final int rows;
    final Map<String, List<String>> columns = new LinkedHashMap<>();
    final List<String> key = new ArrayList<>();
    final List<Tie> ties = new ArrayList<>();

    TableDraft(String thing, String alias, int rows) {
        this.alias = alias;
        this.thing = thing;
        this.rows = rows;
    }

    /** Adds a column, under another name if this one is taken, and returns its name. */
    String add(String name, IntFunction<String> cell) {
        String free = name;
        for (int number = 2; columns.containsKey(free); number++) {
            free = name + number;
        }
        columns.put(free, IntStream.range(0, rows).mapToObj(cell).toList());
        return free;
    }

    /** The text columns beside the key that could serve as one. */
    List<String> otherKeys() {
        return columns.keySet().stream()
                .filter(column -> !key.contains(column)
                        && ties.stream().noneMatch(tie -> tie.columns().contains(column)))
                .filter(column -> Set.copyOf(cells(column)).size() == rows
                        && !cells(column).get(0).matches("\\d*"))
                .toList();
    }

    List<String> cells(String column) {
        return Objects.requireNonNull(columns.get(column));
    }

    /**
     * Adds a foreign key, and returns its columns.
     *
     * @param name for the last column of the parent's key; the others keep their names
     * @param parentRow for each row, the parent's row, or -1 for none
     */
    List<String> refer(TableDraft parent, String name, IntUnaryOperator parentRow) {
        return refer(parent, List.copyOf(parent.key), name, parentRow);
    }

    /** The same, to any unique columns of the parent. */
    List<String> refer(TableDraft parent, List<String> unique, String name, IntUnaryOperator parentRow) {
        int[] chosen = IntStream.range(0, rows).map(parentRow).toArray();
        List<String> added = new ArrayList<>();
        for (String part : unique) {
            List<String> values = parent.cells(part);
            added.add(add(
                    added.size() == unique.size() - 1 ? name : part,
                    row -> chosen[row] < 0 ? "" : values.get(chosen[row])));
        }
        ties.add(new Tie(added, parent, unique));
        return added;
    }
}
