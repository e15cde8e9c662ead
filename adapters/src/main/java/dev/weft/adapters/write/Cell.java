package dev.weft.adapters.write;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A value in a column.
 *
 * @param text as a cast to text spells it
 * @param value of the class that the column's type names
 */
public record Cell(
        Column column, @Nullable String text, @Nullable Object value) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public String name() {
        return column.name();
    }

    /** Whether a value that was read for this column is this one. */
    public boolean is(@Nullable Object other) {
        return Objects.equals(comparable(value, column.type()), comparable(other, column.type()));
    }

    /** Whether the column is one of text, and not one of numbers or dates with some misfits. */
    public boolean isText() {
        return InferredType.of(column).equals(InferredType.TEXT);
    }

    /** The value, or for text the number, date or truth value that it spells. */
    public @Nullable Object meant() {
        return value instanceof String spelt ? Spelling.read(spelt) : value;
    }

    /** The number that the cell holds or spells. A code with a leading zero is none. */
    public Optional<BigDecimal> number() {
        return meant() instanceof Number number && Double.isFinite(number.doubleValue())
                ? Optional.of(new BigDecimal(number.toString()))
                : Optional.empty();
    }

    /** A form of a value whose {@code equals} is that of the values. */
    static @Nullable Object comparable(@Nullable Object value, DataType type) {
        if (value instanceof BigDecimal decimal) {
            return decimal.stripTrailingZeros();
        } else if (value instanceof Double || value instanceof Float) {
            double number = ((Number) value).doubleValue();
            return (type.equals(DataType.REAL) ? (float) number : number) + 0.0;
        } else if (value instanceof byte[] bytes) {
            return ByteBuffer.wrap(bytes);
        } else if (value instanceof List<?> elements) {
            return elements.stream()
                    .map(each -> comparable(each, type.elementType()))
                    .toList();
        } else if (value instanceof String json && type.equals(DataType.JSON)) {
            try {
                return JSON.readTree(json);
            } catch (JsonProcessingException notStandard) {
                return json;
            }
        }
        return value;
    }
}
