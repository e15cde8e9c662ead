package dev.weft.adapters.trino.engine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.sql.Dialect;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Rows as a query. Each column is one JSON literal, which Trino plans in a moment where {@code VALUES} takes seconds.
 * A column that repeats its values lists each once.
 */
final class Packed {
    /** What JSON puts around a value, and about what the number of a listed value takes. */
    private static final long OVERHEAD = 4;

    private final List<DataType> types;
    private final List<List<@Nullable String>> columns = new ArrayList<>();
    private long characters;

    Packed(List<DataType> types) {
        this.types = types;
        types.forEach(type -> columns.add(new ArrayList<>()));
    }

    /** Adds the current row. */
    void add(Rows rows) {
        for (int at = 0; at < types.size(); at++) {
            String text = TextForm.of(rows.get(at));
            columns.get(at).add(text);
            characters += length(text);
        }
    }

    int rows() {
        return columns.get(0).size();
    }

    /** The length of the values before any is escaped or listed. */
    long characters() {
        return characters;
    }

    /** The rows from one position to before another. */
    Packed slice(int from, int to) {
        Packed part = new Packed(types);
        for (int at = 0; at < types.size(); at++) {
            part.columns.get(at).addAll(columns.get(at).subList(from, to));
        }
        return part;
    }

    /** Its columns are c0, c1 and so on. */
    String sql() {
        List<String> names = new ArrayList<>();
        List<String> arrays = new ArrayList<>();
        List<String> selected = new ArrayList<>();
        for (int at = 0; at < types.size(); at++) {
            String name = "c" + at;
            DataType type = types.get(at);
            List<@Nullable String> values = columns.get(at);
            Map<@Nullable String, Integer> numbers = new LinkedHashMap<>();
            values.forEach(value -> numbers.putIfAbsent(value, numbers.size() + 1));
            String text = name;
            if (length(numbers.keySet()) + OVERHEAD * values.size() < length(values)) {
                String positions =
                        values.stream().map(numbers::get).map(String::valueOf).collect(joining(","));
                arrays.add("CAST(json_parse('[" + positions + "]') AS array(integer))");
                text = texts(numbers.keySet(), type) + "[" + name + "]";
            } else {
                arrays.add(texts(values, type));
            }
            names.add(name);
            selected.add(TextForm.read(text, type) + " AS " + name);
        }
        return "SELECT " + String.join(", ", selected) + " FROM UNNEST(" + String.join(", ", arrays) + ") AS packed ("
                + String.join(", ", names) + ")";
    }

    private static String texts(Collection<@Nullable String> values, DataType type) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        for (String value : values) {
            if (value != null && type.isInteger()) {
                array.add(Long.parseLong(value));
            } else {
                array.add(value);
            }
        }
        return "CAST(json_parse(" + Dialect.quoteText(array.toString()) + ") AS array(varchar))";
    }

    private static long length(Collection<@Nullable String> values) {
        return values.stream().mapToLong(Packed::length).sum();
    }

    private static long length(@Nullable String value) {
        return OVERHEAD + (value == null ? 0 : value.length());
    }
}
