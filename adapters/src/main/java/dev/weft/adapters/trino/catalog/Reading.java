package dev.weft.adapters.trino.catalog;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.sql.Dialect;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A native value as one of Weft's. What no type of Weft holds in full is read as text or JSON.
 *
 * @param sql gives text and JSON as unbounded {@code varchar}, and times with six digits, in UTC and without a zone
 * @param mostly the type that such text can be cast to
 */
record Reading(String sql, DataType type, @Nullable DataType mostly) {
    private static final int MICROSECONDS = 6;

    private Reading(String sql, DataType type) {
        this(sql, type, null);
    }

    static Reading of(String value, NativeType type) {
        boolean fits = type.digits() <= MICROSECONDS;
        return switch (type.base()) {
            case "boolean" -> new Reading(value, DataType.BOOLEAN);
            case "tinyint" -> new Reading(cast(value, "smallint"), DataType.SMALLINT);
            case "smallint" -> new Reading(value, DataType.SMALLINT);
            case "integer" -> new Reading(value, DataType.INTEGER);
            case "bigint" -> new Reading(value, DataType.BIGINT);
            case "real" -> new Reading(value, DataType.REAL);
            case "double" -> new Reading(value, DataType.DOUBLE);
            case "decimal" ->
                new Reading(
                        value,
                        DataType.decimal(type.numbers().get(0), type.numbers().get(1)));
            case "varchar" -> type.numbers().isEmpty() ? new Reading(value, DataType.TEXT) : text(value);
            case "char" -> new Reading("rtrim(" + cast(value, "varchar") + ", ' ')", DataType.TEXT);
            case "varbinary" -> new Reading(value, DataType.BYTES);
            case "HyperLogLog", "P4HyperLogLog", "SetDigest", "qdigest", "tdigest" ->
                new Reading(cast(value, "varbinary"), DataType.BYTES);
            case "Geometry" -> new Reading("ST_AsText(" + value + ")", DataType.TEXT);
            case "SphericalGeography" -> new Reading("ST_AsText(to_geometry(" + value + "))", DataType.TEXT);
            case "BingTile" -> new Reading("bing_tile_quadkey(" + value + ")", DataType.TEXT);
            case "date" -> new Reading(value, DataType.DATE);
            case "time" -> fits ? new Reading(cast(value, "time(6)"), DataType.TIME) : text(value);
            case "timestamp" ->
                fits
                        ? new Reading(cast(value, "timestamp(6)"), DataType.TIMESTAMP)
                        : new Reading(cast(value, "varchar"), DataType.TEXT, DataType.TIMESTAMP);
            case "timestamp with time zone" ->
                fits
                        ? new Reading(inUtc(value, MICROSECONDS), DataType.TIMESTAMPTZ)
                        : new Reading(
                                "concat(" + cast(inUtc(value, type.digits()), "varchar") + ", '+00')",
                                DataType.TEXT,
                                DataType.TIMESTAMPTZ);
            case "interval year to month", "interval day to second" -> new Reading(value, DataType.INTERVAL);
            case "json", "map", "row", "variant" -> jsonText(value, type);
            case "array" -> array(value, type);
            default -> text(value);
        };
    }

    private static Reading array(String value, NativeType type) {
        if (!type.part(0).parts().isEmpty() || type.part(0).base().equals("row")) {
            return jsonText(value, type);
        }
        Reading element = of("e", type.part(0));
        return new Reading(
                element.sql.equals("e") ? value : "transform(" + value + ", e -> " + element.sql + ")",
                DataType.arrayOf(element.type));
    }

    private static Reading jsonText(String value, NativeType type) {
        return new Reading("json_format(" + json(value, type) + ")", DataType.JSON);
    }

    /** Trino's own cast to JSON refuses most types, and rounds timestamps, so each leaf is converted by itself. */
    private static String json(String value, NativeType type) {
        if (type.base().equals("json")) {
            return value;
        }
        return cast(
                switch (type.base()) {
                    case "array" -> "transform(" + value + ", e -> " + json("e", type.part(0)) + ")";
                    case "map" ->
                        "transform_values(transform_keys(" + value + ", (k, v) -> " + key("k", type.part(0))
                                + "), (k, v) -> " + json("v", type.part(1)) + ")";
                    case "row" -> type.parts().isEmpty() ? value : object(value, type);
                    case "variant" -> value;
                    default -> leaf(value, type);
                },
                "json");
    }

    private static String object(String row, NativeType type) {
        String names = type.parts().stream()
                .map(field -> Dialect.quoteText(field.name()))
                .collect(joining(", "));
        String values = IntStream.range(0, type.parts().size())
                .mapToObj(field -> json(row + "[" + (field + 1) + "]", type.part(field)))
                .collect(joining(", "));
        return "if(" + row + " IS NOT NULL, map(ARRAY[" + names + "], ARRAY[" + values + "]))";
    }

    private static String key(String value, NativeType type) {
        return type.parts().isEmpty() ? cast(leaf(value, type), "varchar") : jsonText(value, type).sql;
    }

    private static String leaf(String value, NativeType type) {
        Reading plain = of(value, type);
        if (type.base().startsWith("time") || type.base().startsWith("interval")) {
            return cast(value, "varchar");
        }
        return plain.type.equals(DataType.BYTES) ? "to_base64(" + plain.sql + ")" : plain.sql;
    }

    private static Reading text(String value) {
        return new Reading(cast(value, "varchar"), DataType.TEXT);
    }

    private static String inUtc(String value, int digits) {
        return cast("at_timezone(" + value + ", 'UTC')", "timestamp(" + digits + ")");
    }

    private static String cast(String value, String type) {
        return "CAST(" + value + " AS " + type + ")";
    }
}
