package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Whole statements, type names and constants in Trino's SQL. What Trino would answer differently is {@link Untranslatable}. */
public final class TrinoSql {
    /** A caller may put a little around a query. */
    private static final int LONGEST_STATEMENT = TrinoConnection.LONGEST_STATEMENT - 10_000;

    private static final DateTimeFormatter CLOCK = DateTimeFormatter.ofPattern("HH:mm:ss.SSSSSS", Locale.ROOT);

    private TrinoSql() {}

    /** Says where the leaves of a plan lie. */
    public interface Leaves {
        /** A leaf as an item of {@code FROM} with this alias, whose columns have the types of {@link #typeName}. */
        Dialect.Relation relation(RelNode leaf, String alias);
    }

    /** The plan as a query with the columns c0, c1 and so on. It can be nested, and must be made a {@link #statement}. */
    public static String select(RelNode plan, Leaves leaves) {
        return SqlWriter.write(RowOrder.outermost(plan), new TrinoDialect(leaves));
    }

    /** A query after the routines that it calls and the items of its {@code WITH}, each {@code name AS (query)}. */
    public static String statement(String select, List<String> items) {
        String statement =
                Routines.before(items.isEmpty() ? select : "WITH " + String.join(", ", items) + " " + select);
        if (statement.length() > LONGEST_STATEMENT) {
            throw new Untranslatable("Trino takes no statement of over a million characters");
        }
        return statement;
    }

    public static String typeName(DataType type) {
        return switch (type.kind()) {
            case DECIMAL -> "decimal(" + type.precision() + "," + type.scale() + ")";
            case TEXT, JSON -> "varchar";
            case BYTES -> "varbinary";
            case TIME -> "time(6)";
            case TIMESTAMP, TIMESTAMPTZ -> "timestamp(6)";
            case INTERVAL -> throw lacks("exact intervals");
            case ARRAY -> "array(" + typeName(type.elementType()) + ")";
            default -> type.toString();
        };
    }

    /** A constant of the class that {@code DataType.Kind} names. */
    static String literal(@Nullable Object value, DataType type) {
        String name = typeName(type);
        if (value == null) {
            return "CAST(NULL AS " + name + ")";
        }
        return switch (type.kind()) {
            case BOOLEAN -> (Boolean) value ? "TRUE" : "FALSE";
            case INTEGER -> (Long) value >= 0 ? value.toString() : "integer '" + value + "'";
            case DECIMAL -> "CAST('" + ((BigDecimal) value).toPlainString() + "' AS " + name + ")";
            case TEXT, JSON -> "varchar " + Dialect.quoteText((String) value);
            case BYTES -> "X'" + HexFormat.of().formatHex((byte[]) value) + "'";
            case TIME -> "time '" + CLOCK.format((LocalTime) value) + "'";
            case TIMESTAMP -> timestamp((LocalDateTime) value);
            case TIMESTAMPTZ -> timestamp(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC));
            case ARRAY ->
                ((List<?>) value)
                        .stream()
                                .map(element -> literal(element, type.elementType()))
                                .collect(Collectors.joining(", ", "CAST(ARRAY[", "] AS " + name + ")"));
            default -> name + " '" + value + "'";
        };
    }

    private static String timestamp(LocalDateTime value) {
        return "timestamp '" + value.toLocalDate() + " " + CLOCK.format(value) + "'";
    }

    static Untranslatable lacks(String what) {
        return new Untranslatable("Trino has no " + what);
    }
}
