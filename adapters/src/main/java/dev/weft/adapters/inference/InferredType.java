package dev.weft.adapters.inference;

import static java.time.format.DateTimeFormatter.ISO_LOCAL_DATE_TIME;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.inference.Spelling.Mark;
import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type that a {@link Tally} settled on, and the way to read stored values as that type.
 *
 * @param mostly as in {@link Column}
 */
public record InferredType(DataType type, @Nullable DataType mostly) {
    public static final InferredType TEXT = of(DataType.TEXT);

    /** A value that the type cannot hold, which means that the data changed after the type was settled. */
    public static final class Outgrown extends Exception {
        private static final long serialVersionUID = 1L;
    }

    public static InferredType of(DataType type) {
        return new InferredType(type, null);
    }

    public static InferredType of(Column column) {
        return new InferredType(column.type(), column.mostly());
    }

    public Column column(String name, String nativeType) {
        return new Column(name, type, nativeType, mostly, "");
    }

    /** The type that the values have, misfits aside. */
    public DataType intended() {
        return mostly == null ? type : mostly;
    }

    /** As {@link #read(Object)}, of text in a notation. Among misfits, a value that fits gets its plain spelling. */
    public @Nullable Object read(String stored, Notation notation) throws Outgrown {
        Object value = notation.read(stored);
        if (value == Mark.BLANK || value == Mark.MISSING) {
            return null;
        }
        if (value instanceof Mark || convert(value, intended()) == null) {
            return read(stored);
        }
        return read(
                mostly != null && value instanceof LocalDateTime moment ? ISO_LOCAL_DATE_TIME.format(moment) : value);
    }

    /** The stored value as one of this type, never rounded or cut. */
    public @Nullable Object read(@Nullable Object stored) throws Outgrown {
        if (stored == null) {
            return null;
        }
        if (type.kind() == DataType.Kind.TEXT && mostly == null) {
            return text(stored);
        }
        Object value = stored instanceof String text ? Spelling.read(text) : stored;
        if (value == Mark.BLANK || value == Mark.MISSING) {
            return null;
        }
        if (mostly != null) {
            return readMostly(stored, value, mostly);
        }
        Object exact = convert(value, type);
        if (exact == null) {
            throw new Outgrown();
        }
        return exact;
    }

    private static String readMostly(Object stored, Object value, DataType intended) throws Outgrown {
        if (convert(value, intended) != null) {
            // A cast to an integer or a decimal need not know exponents.
            return value instanceof BigDecimal decimal
                    ? decimal.toPlainString()
                    : text(stored).strip();
        }
        if (intended.isNumber() && value instanceof Number) {
            throw new Outgrown();
        }
        return text(stored);
    }

    /** Null if the type cannot hold the value. */
    private static @Nullable Object convert(Object value, DataType type) throws Outgrown {
        return switch (type.kind()) {
            case BIGINT -> value instanceof Long ? value : null;
            case DECIMAL -> value instanceof Number number ? decimal(number, type) : null;
            case DOUBLE -> value instanceof Number number && fitsDouble(number) ? number.doubleValue() : null;
            case BOOLEAN -> value instanceof Boolean ? value : null;
            case DATE -> value instanceof LocalDate ? value : null;
            case TIME -> value instanceof LocalTime ? value : null;
            case TIMESTAMP ->
                value instanceof LocalDate date ? date.atStartOfDay() : value instanceof LocalDateTime ? value : null;
            case TIMESTAMPTZ -> value instanceof Instant ? value : null;
            case BYTES -> value instanceof byte[] ? value : null;
            case ARRAY ->
                value instanceof List<?> elements ? of(type.elementType()).readAll(elements) : null;
            default -> throw new IllegalArgumentException("Never inferred: " + type);
        };
    }

    private List<@Nullable Object> readAll(List<?> stored) throws Outgrown {
        List<@Nullable Object> values = new ArrayList<>(stored.size());
        for (Object element : stored) {
            values.add(read(element));
        }
        return values;
    }

    private static boolean fitsDouble(Number number) {
        if (number instanceof BigDecimal decimal) {
            return NumberTally.fitsDouble(decimal);
        }
        return number instanceof Double || NumberTally.fitsDouble(number.longValue());
    }

    private static @Nullable BigDecimal decimal(Number number, DataType type) {
        BigDecimal value;
        if (number instanceof Double binary) {
            if (!Double.isFinite(binary)) {
                return null;
            }
            value = NumberTally.decimalOf(binary);
        } else {
            value = number instanceof BigDecimal decimal ? decimal : BigDecimal.valueOf(number.longValue());
        }
        boolean fits = value.scale() <= type.scale()
                && (value.signum() == 0 || value.precision() - value.scale() <= type.wholeDigits());
        return fits ? value.setScale(type.scale()) : null;
    }

    /** How a value shows in a column of text. */
    private static String text(Object stored) {
        if (stored instanceof Double binary) {
            boolean plain = binary == 0 || (Math.abs(binary) >= 1e-20 && Math.abs(binary) < 1e20);
            return plain ? NumberTally.decimalOf(binary).toPlainString() : NumberOutput.toString(binary, true);
        }
        if (stored instanceof byte[] bytes) {
            return "\\x" + HexFormat.of().formatHex(bytes);
        }
        return stored.toString();
    }
}
