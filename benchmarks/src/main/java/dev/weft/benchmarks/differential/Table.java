package dev.weft.benchmarks.differential;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A generated table in one store. Tables of one name have other rows in each store. */
record Table(Store store, String name, List<Attribute> columns, List<List<@Nullable Object>> values) {
    /** Well above the sizes at which the planner starts to aggregate early and to send keys. */
    static final int LARGE = 1800;

    static final int TINY = 9;

    private static final int MEDIUM = 60;
    private static final int LONG_TEXTS = 140;

    /** The tables that any query may read. */
    static List<Table> common(Store store, Dice dice) {
        List<Attribute> columns = new ArrayList<>(List.of(Attribute.values()));
        columns.remove(Attribute.BODY);
        if (!store.hasArrays()) {
            columns.remove(Attribute.TAGS);
        }
        List<Table> tables = new ArrayList<>(List.of(
                filled(store, "large", columns, LARGE, dice),
                filled(store, "medium", columns, MEDIUM, dice),
                filled(store, "tiny", columns, TINY, dice)));
        if (store.declaresTypes()) {
            tables.add(filled(store, "vacant", columns, 0, dice));
        }
        return tables;
    }

    /** A few very long texts, and a table that has most of them among many short ones. */
    static List<Table> ofLongTexts(Store store) {
        return List.of(texts(store, "quotes", LONG_TEXTS, 1), texts(store, "notes", 2 * LARGE, 5));
    }

    private static Table texts(Store store, String name, int rows, int firstId) {
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (long id = firstId; values.size() < rows; id++) {
            values.add(List.of(id, "n" + id + (id <= LONG_TEXTS ? "é'x".repeat(2700) : "")));
        }
        return new Table(store, name, List.of(Attribute.ID, Attribute.BODY), values);
    }

    private static Table filled(Store store, String name, List<Attribute> columns, int rows, Dice dice) {
        List<List<@Nullable Object>> values = new ArrayList<>();
        for (int id = 1; id <= rows; id++) {
            List<@Nullable Object> row = new ArrayList<>();
            boolean repeats = id > 2 && dice.percent(8);
            for (Attribute column : columns) {
                // The first rows are whole, so that a store without types shows each column's.
                boolean missing = id > 2 && dice.percent(12);
                row.add(
                        column == Attribute.ID
                                ? Long.valueOf(id)
                                : repeats
                                        ? values.get(id - 2).get(row.size())
                                        : missing ? null : column.value(dice, id, rows));
            }
            values.add(row);
        }
        return new Table(store, name, columns, values);
    }

    String qualified() {
        return store.source() + "." + name;
    }

    /** MongoDB has no dates, only instants. */
    String read(String alias, Attribute column) {
        return alias + "." + column.label() + (store == Store.MONGO && column == Attribute.DT ? "::date" : "");
    }

    int rows() {
        return values.size();
    }
}
