package dev.weft.mediator.labels;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The types of a match's {@code left_id} and {@code right_id}. Labels know ids as text, and SQL by these types. */
public record PairIds(DataType left, DataType right) {
    static final List<String> NAMES = List.of("left_id", "right_id");

    /**
     * Lines that begin with two ids as text, with those as numbers where SQL gives numbers.
     *
     * @param others the fields after the ids
     */
    public Rows listed(List<Field> others, List<? extends List<? extends @Nullable Object>> lines) {
        List<List<@Nullable Object>> rows =
                lines.stream().<List<@Nullable Object>>map(ArrayList::new).toList();
        List<Field> fields = new ArrayList<>(List.of(retype(rows, 0, left), retype(rows, 1, right)));
        fields.addAll(others);
        return Rows.of(fields, rows);
    }

    /** An answer that no longer applies may have an id of another type, and then all stay text. */
    private static Field retype(List<List<@Nullable Object>> rows, int side, DataType type) {
        List<@Nullable Object> numbers = rows.stream()
                .<@Nullable Object>map(row -> number(String.valueOf(row.get(side)), type))
                .toList();
        if (!type.isNumber() || numbers.stream().anyMatch(Objects::isNull)) {
            return new Field(NAMES.get(side), DataType.TEXT);
        }
        for (int at = 0; at < rows.size(); at++) {
            rows.get(at).set(side, numbers.get(at));
        }
        return new Field(NAMES.get(side), type);
    }

    private static @Nullable Object number(String id, DataType type) {
        try {
            return switch (type.kind()) {
                case SMALLINT, INTEGER, BIGINT -> Long.valueOf(id);
                case DECIMAL -> new BigDecimal(id);
                default -> null;
            };
        } catch (NumberFormatException e) {
            return null;
        }
    }
}
