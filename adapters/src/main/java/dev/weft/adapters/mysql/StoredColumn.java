package dev.weft.adapters.mysql;

import com.google.common.base.CharMatcher;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.source.Column;
import org.apache.commons.lang3.StringUtils;

/**
 * A column as the server has it.
 *
 * @param reading gives it Weft's type and meaning, with {@code $} for the bare column
 * @param isLong whether the server might sort and group its values by their first part only
 */
record StoredColumn(Column column, String reading, Declared declared, boolean isLong) {
    /** In characters. The server sets aside this much for each key that it sorts by. */
    static final int LONGEST_SORTED = 2048;

    private static final String TEXT = Quoting.exact("$");

    /** For text that is never sorted, and may be longer than a packet, of which {@code CAST} makes NULL. */
    private static final String HUGE_TEXT = "CONVERT(CONVERT($ USING utf8mb4) USING binary)";

    private static final String SIGNED = "CAST($ + 0 AS SIGNED)";
    private static final String UNLESS_ZERO = "(CASE WHEN $ <> 0 THEN $ END)";

    private static final CharMatcher LATIN_1 = CharMatcher.ascii().or(CharMatcher.inRange('\u00a0', '\u00ff'));

    /**
     * What the catalog says of a column.
     *
     * @param base its type's name without length or sign
     * @param size the most characters, bytes, digits or bits that it holds
     * @param leadsIndex whether an index starts with it
     */
    record Declared(
            String name,
            String base,
            String nativeType,
            long size,
            int scale,
            String collation,
            String comment,
            boolean leadsIndex) {
        private StoredColumn read(DataType type, String reading) {
            return read(type, reading, size > LONGEST_SORTED);
        }

        private StoredColumn read(DataType type, String reading, boolean isLong) {
            DataType mostly = base.equals("decimal") && type.equals(DataType.TEXT) ? DataType.DOUBLE : null;
            return new StoredColumn(new Column(name, type, nativeType, mostly, comment), reading, this, isLong);
        }

        /** The server's arithmetic on an unsigned number fails below zero, so none is left unsigned. */
        private StoredColumn integer(DataType signed, DataType unsigned) {
            return nativeType.contains("unsigned")
                    ? read(unsigned, unsigned.isInteger() ? SIGNED : "CAST($ AS DECIMAL(20,0))")
                    : read(signed, "$");
        }
    }

    static StoredColumn of(Declared column) {
        return switch (column.base()) {
            case "tinyint" -> column.integer(DataType.SMALLINT, DataType.SMALLINT);
            case "smallint" -> column.integer(DataType.SMALLINT, DataType.INTEGER);
            case "mediumint" -> column.integer(DataType.INTEGER, DataType.INTEGER);
            case "int" -> column.integer(DataType.INTEGER, DataType.BIGINT);
            case "bigint" -> column.integer(DataType.BIGINT, DataType.decimal(20, 0));
            case "year" -> column.read(DataType.SMALLINT, SIGNED);
            case "bit" ->
                column.size() == 1
                        ? column.read(DataType.BOOLEAN, "($ <> 0)")
                        : column.size() < Long.SIZE
                                ? column.read(DataType.BIGINT, SIGNED)
                                : column.read(DataType.decimal(20, 0), "CAST($ + 0 AS DECIMAL(20,0))");
            case "decimal" ->
                column.size() <= DataType.MAX_PRECISION
                        ? column.read(
                                DataType.decimal((int) column.size(), column.scale()),
                                column.nativeType().contains("unsigned") ? "($ - 0.0)" : "$")
                        : column.read(DataType.TEXT, TEXT);
            // Left as they are, a float is sent with 6 digits, and double(m,d) is compared only to d places.
            case "float" -> column.read(DataType.REAL, "($ * 1e0)");
            case "double" -> column.read(DataType.DOUBLE, column.nativeType().equals("double") ? "$" : "($ * 1e0)");
            case "date" -> column.read(DataType.DATE, UNLESS_ZERO);
            case "datetime" -> column.read(DataType.TIMESTAMP, UNLESS_ZERO);
            case "timestamp" -> column.read(DataType.TIMESTAMPTZ, UNLESS_ZERO);
            case "time" -> column.read(DataType.INTERVAL, "$");
            case "binary", "varbinary", "tinyblob", "blob", "mediumblob", "longblob" ->
                column.read(DataType.BYTES, "$");
            case "vector" -> column.read(DataType.BYTES, "CONVERT($ USING binary)", true);
            case "mediumtext", "longtext" -> column.read(DataType.TEXT, HUGE_TEXT);
            case "json" -> column.read(DataType.JSON, HUGE_TEXT, true);
            case "geometry",
                    "point",
                    "linestring",
                    "polygon",
                    "multipoint",
                    "multilinestring",
                    "multipolygon",
                    "geometrycollection",
                    "geomcollection" ->
                column.read(
                        DataType.TEXT,
                        Quoting.exact("CONCAT(IF(ST_SRID($) = 0, '', CONCAT('SRID=', ST_SRID($), ';')), ST_AsText($))"),
                        true);
            default -> column.read(DataType.TEXT, TEXT);
        };
    }

    String bare(String alias) {
        return alias + "." + Quoting.name(column.name());
    }

    String read(String alias) {
        return reading.replace("$", bare(alias));
    }

    /** Whether any comparison that holds of the column as it is read also holds of the bare one. */
    boolean comparesBare() {
        return column.type().kind() == Kind.BYTES
                || column.type().isTemporal()
                || (column.type().isNumber() && declared.base().matches(".*int|decimal"));
    }

    /** Whether the bare column can be compared with this text. The server fails on any that it could not hold. */
    boolean canSeek(String text) {
        if (declared.base().equals("uuid")) {
            return Spelling.isUuid(text);
        }
        return isCharacters()
                && switch (StringUtils.substringBefore(declared.collation(), "_")) {
                    case "utf8mb4", "utf16", "utf32" -> true;
                    case "utf8mb3", "utf8", "ucs2" -> text.codePoints().allMatch(Character::isBmpCodePoint);
                    case "latin1" -> LATIN_1.matchesAllOf(text);
                    default -> text.matches("[\\w .,:/+-]*");
                };
    }

    /** Whether two texts that are equal in Weft are so as bare columns. */
    boolean collatesWith(StoredColumn other) {
        return ((isCharacters() && other.isCharacters())
                        || (declared.base().equals("uuid")
                                && other.declared.base().equals("uuid")))
                && declared.collation().equals(other.declared.collation());
    }

    private boolean isCharacters() {
        return declared.base().matches(".*(char|text)");
    }
}
