package dev.weft.adapters.trino.engine;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.trino.sql.TrinoSql;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value as text from which Trino gets it back exactly. Rows travel so, and so lie what a connector cannot store. */
final class TextForm {
    private TextForm() {}

    /** Trino has no type for an interval of both months and microseconds. */
    static boolean exists(DataType type) {
        return type.kind() == DataType.Kind.ARRAY ? exists(type.elementType()) : type.kind() != DataType.Kind.INTERVAL;
    }

    static @Nullable String of(@Nullable Object value) {
        if (value instanceof List<?> elements) {
            ArrayNode array = JsonNodeFactory.instance.arrayNode();
            elements.forEach(element -> array.add(of(element)));
            return array.toString();
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        } else if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Instant instant) {
            return of(LocalDateTime.ofInstant(instant, ZoneOffset.UTC));
        } else if (value instanceof LocalDateTime timestamp) {
            return timestamp.toLocalDate() + " " + of(timestamp.toLocalTime());
        } else if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        return value == null ? null : value.toString();
    }

    /** SQL for the text of a value. */
    static String write(String value, DataType type) {
        return switch (type.kind()) {
            case ARRAY ->
                "json_format(CAST(transform(" + value + ", e -> " + write("e", type.elementType()) + ") AS json))";
            case BYTES -> "to_base64(" + value + ")";
            default -> "CAST(" + value + " AS varchar)";
        };
    }

    /** SQL for the value of such text. */
    static String read(String text, DataType type) {
        return switch (type.kind()) {
            case ARRAY ->
                "transform(CAST(json_parse(" + text + ") AS array(varchar)), e -> " + read("e", type.elementType())
                        + ")";
            case BYTES -> "from_base64(" + text + ")";
            default -> "CAST(" + text + " AS " + TrinoSql.typeName(type) + ")";
        };
    }
}
