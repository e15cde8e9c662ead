package dev.weft.adapters.files.parquet;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.duckdb.ParquetFooter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Weft's type for each of those in which DuckDB reads Parquet. */
final class ParquetTypes {
    private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+), ?(\\d+)\\)");
    private static final int DIGITS_OF_UNSIGNED_LONG = 20;

    private ParquetTypes() {}

    static DataType of(ParquetFooter.Node node) {
        if (node.type().equals("LIST")) {
            DataType element = of(node.children().get(0));
            boolean nests = element.kind() == DataType.Kind.ARRAY || element.kind() == DataType.Kind.JSON;
            return nests ? DataType.JSON : DataType.arrayOf(element);
        }
        Matcher decimal = DECIMAL.matcher(node.type());
        if (decimal.matches()) {
            return DataType.decimal(Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
        }
        return switch (node.type().replaceFirst("(?s)\\(.*", "")) {
            case "BOOLEAN" -> DataType.BOOLEAN;
            case "TINYINT", "UTINYINT", "SMALLINT" -> DataType.SMALLINT;
            case "USMALLINT", "INTEGER" -> DataType.INTEGER;
            case "UINTEGER", "BIGINT" -> DataType.BIGINT;
            case "UBIGINT" -> DataType.decimal(DIGITS_OF_UNSIGNED_LONG, 0);
            case "FLOAT" -> DataType.REAL;
            case "DOUBLE" -> DataType.DOUBLE;
            case "BLOB" -> DataType.BYTES;
            case "DATE" -> DataType.DATE;
            case "TIME", "TIME_NS", "TIME WITH TIME ZONE" -> DataType.TIME;
            case "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS" -> DataType.TIMESTAMP;
            case "TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS" -> DataType.TIMESTAMPTZ;
            case "INTERVAL" -> DataType.INTERVAL;
            case "STRUCT", "MAP", "JSON", "VARIANT" -> DataType.JSON;
            default -> DataType.TEXT;
        };
    }

    static String nativeName(ParquetFooter.Node node) {
        // The names of a map's fields may be hidden.
        return node.type().startsWith("MAP")
                ? "map"
                : node.type().replace("\"", "").toLowerCase(Locale.ROOT);
    }
}
