package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType;
import java.util.List;

/**
 * The templates that spell values as DuckDB's {@code json_array} does. Fingerprints are made of that text, and workspaces
 * have stored them, so every byte counts.
 */
final class JsonSpelling {
    /** DuckDB writes a decimal of at most so many digits as a double. */
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private JsonSpelling() {}

    /** The array of elements that are spelt already, or NULL. */
    static String row(List<String> elements) {
        return array("CAST(ARRAY[" + String.join(", ", elements) + "] AS array(varchar))");
    }

    private static String array(String elements) {
        return "('[' || array_join(" + elements + ", ',', 'null') || ']')";
    }

    /** It gives NULL for NULL. */
    static String template(DataType type) {
        String plain = "CAST($1 AS varchar)";
        String approximate = "weft_spelt_double(CAST($1 AS double))";
        return switch (type.kind()) {
            case BOOLEAN, SMALLINT, INTEGER, BIGINT -> plain;
            case REAL, DOUBLE -> approximate;
            case DECIMAL ->
                type.precision() <= DIGITS_OF_A_DOUBLE
                        ? approximate
                        : type.precision() > type.scale() ? plain : "replace(" + plain + ", '0.', '.')";
            case TEXT, JSON -> "weft_spelt_text($1)";
            case BYTES -> "weft_spelt_bytes($1)";
            case DATE -> quoted("weft_spelt_date($1)");
            case TIME -> quoted(clock(type));
            case TIMESTAMP, TIMESTAMPTZ -> quoted("weft_spelt_date(CAST($1 AS date)) || ' ' || " + clock(type));
            case ARRAY ->
                array("transform($1, element -> " + template(type.elementType()).replace("$1", "element") + ")");
            case INTERVAL -> throw TrinoSql.lacks("fingerprint of an interval");
        };
    }

    private static String clock(DataType type) {
        return "weft_spelt_time(CAST(CAST($1 AS " + TrinoSql.typeName(type) + ") AS varchar))";
    }

    private static String quoted(String text) {
        return "('\"' || " + text + " || '\"')";
    }
}
