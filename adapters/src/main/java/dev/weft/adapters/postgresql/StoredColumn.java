package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import java.util.Map;
import java.util.Optional;

/**
 * A column as the server has it.
 *
 * @param cast what is written after its name to give it Weft's type and meaning, or ""
 */
record StoredColumn(Column column, String cast, Equality equality) {
    /** How the server's own equality, which an index serves, relates to Weft's on the column as it is read. */
    enum Equality {
        /** They agree, whatever the column is compared with. */
        SAME,
        /** They agree for text in the form in which a uuid prints. */
        UUID,
        /** They agree for text that does not end in a space, as in char(n). */
        PADDED,
        /** The server's holds for more: it ignores case, as in citext. */
        WIDER,
        /** The server's cannot take Weft's values. */
        UNUSABLE
    }

    private static final Map<String, DataType> PLAIN = Map.ofEntries(
            Map.entry("bool", DataType.BOOLEAN),
            Map.entry("int2", DataType.SMALLINT),
            Map.entry("int4", DataType.INTEGER),
            Map.entry("int8", DataType.BIGINT),
            Map.entry("float4", DataType.REAL),
            Map.entry("float8", DataType.DOUBLE),
            Map.entry("text", DataType.TEXT),
            Map.entry("varchar", DataType.TEXT),
            Map.entry("bytea", DataType.BYTES),
            Map.entry("date", DataType.DATE),
            Map.entry("time", DataType.TIME),
            Map.entry("timestamp", DataType.TIMESTAMP),
            Map.entry("timestamptz", DataType.TIMESTAMPTZ),
            Map.entry("interval", DataType.INTERVAL));

    /**
     * What the catalog says of a column.
     *
     * @param base the name of its type or element type, below any domain
     * @param modifier its length or precision, in the server's coding, or -1
     * @param ownCollation whether it has another collation than the database's
     * @param deterministic whether that collation takes only equal bytes for equal
     */
    record Declared(
            String name,
            String nativeType,
            String comment,
            String base,
            boolean array,
            int modifier,
            boolean ownCollation,
            boolean deterministic) {
        /** The type of a numeric whose declaration fits Weft's decimals. */
        Optional<DataType> decimal() {
            int precision = (modifier - 4) >> 16;
            int scale = (modifier - 4) & 0xffff;
            return base.equals("numeric") && modifier >= 4 && precision <= DataType.MAX_PRECISION && scale <= precision
                    ? Optional.of(DataType.decimal(precision, scale))
                    : Optional.empty();
        }

        boolean needsMeasuring() {
            return (base.equals("numeric") || base.equals("money")) && decimal().isEmpty();
        }
    }

    /** {@code measured} is the type found for a column that {@link Declared#needsMeasuring}, if one holds it. */
    static StoredColumn of(Declared declared, Optional<DataType> measured) {
        String base = declared.base();
        Optional<DataType> plain =
                Optional.ofNullable(PLAIN.get(base)).or(declared::decimal).or(() -> measured);
        DataType element = base.equals("oid")
                ? DataType.BIGINT
                : base.startsWith("json") && !base.equals("jsonpath") ? DataType.JSON : plain.orElse(DataType.TEXT);
        String target = base.equals("oid")
                ? "int8"
                : base.equals("money")
                        ? (plain.isPresent() ? "numeric" : "numeric::text")
                        : plain.isPresent() ? "" : "text";
        if (declared.array() && base.equals("varchar")) {
            target = "text";
        }
        String cast = target.isEmpty() ? "" : "::" + target + (declared.array() ? "[]" : "");
        if (declared.ownCollation()) {
            cast += " COLLATE \"default\"";
        }
        Equality equality = declared.array()
                ? Equality.UNUSABLE
                : switch (base) {
                    case "uuid" -> Equality.UUID;
                    case "citext" -> Equality.WIDER;
                    case "bpchar" -> declared.deterministic() ? Equality.PADDED : Equality.WIDER;
                    default ->
                        !target.isEmpty()
                                ? Equality.UNUSABLE
                                : declared.deterministic() ? Equality.SAME : Equality.WIDER;
                };
        DataType mostly = declared.needsMeasuring() && measured.isEmpty() && !declared.array() ? DataType.DOUBLE : null;
        DataType type = declared.array() ? DataType.arrayOf(element) : element;
        return new StoredColumn(
                new Column(declared.name(), type, declared.nativeType(), mostly, declared.comment()), cast, equality);
    }

    /** Whether the server's equality between the two columns is no narrower than Weft's. */
    boolean isComparableWith(StoredColumn other) {
        return !cast.contains("COLLATE")
                && cast.equals(other.cast)
                && column.nativeType().equals(other.column.nativeType());
    }
}
