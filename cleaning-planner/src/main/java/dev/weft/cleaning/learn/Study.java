package dev.weft.cleaning.learn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What there is to learn from: the answered rows, some rows that share a value with them, and each column's vocabulary.
 * Its size does not depend on the table's.
 */
final class Study {
    private static final int MOST_PER_COLUMN = 300;
    static final int MOST_PER_GROUP = 60;

    private final List<Row> answered;
    private final List<ColumnCounts> vocabularies;
    private final List<Map<String, List<Row>>> groups;

    Study(int columns, List<Row> answered) {
        this.answered = answered;
        this.vocabularies = Stream.generate(ColumnCounts::new).limit(columns).toList();
        this.groups = Stream.<Map<String, List<Row>>>generate(HashMap::new)
                .limit(columns)
                .toList();
        for (int column = 0; column < columns; column++) {
            for (Row row : answeredIn(column)) {
                for (int other = 0; other < columns; other++) {
                    String value = row.value(other);
                    if (value != null) {
                        groups.get(other).putIfAbsent(value, new ArrayList<>());
                    }
                }
            }
        }
    }

    /** Takes each row of a fair sample. */
    void count(Row row) {
        for (int column = 0; column < columns(); column++) {
            vocabularies.get(column).add(row.stored(column));
        }
    }

    /** Takes at least the first rows of each {@linkplain #groupsBy group}, the answered ones too. */
    void group(Row row) {
        for (int column = 0; column < columns(); column++) {
            List<Row> group = groups.get(column).get(row.value(column));
            if (group != null && group.size() < MOST_PER_GROUP) {
                group.add(row);
            }
        }
    }

    int columns() {
        return vocabularies.size();
    }

    ColumnCounts vocabulary(int column) {
        return vocabularies.get(column);
    }

    /** The rows with the column's latest answers. */
    List<Row> answeredIn(int column) {
        List<Row> rows = answered.stream()
                .filter(row -> row.answers().containsKey(column))
                .toList();
        return rows.subList(Math.max(0, rows.size() - MOST_PER_COLUMN), rows.size());
    }

    List<Example> examples(int column) {
        return answeredIn(column).stream()
                .map(row -> new Example(row.stored(column), row.value(column)))
                .toList();
    }

    /** The rows that have each of the values that answered rows have in a column. */
    Map<String, List<Row>> groupsBy(int column) {
        return groups.get(column);
    }
}
