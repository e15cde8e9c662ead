package dev.weft.web.jdbc;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Field;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.AvaticaType;
import org.apache.calcite.avatica.ColumnMetaData.Rep;

/**
 * What JDBC calls one of Weft's types.
 *
 * @param id one of {@link Types}
 * @param rep how {@link JdbcValues} sends its values
 * @param read the class of what {@code getObject} gives
 * @param size its digits or characters
 */
record JdbcType(int id, Rep rep, Class<?> read, int size) {
    private static final int UNBOUNDED = Integer.MAX_VALUE;
    private static final int MILLISECOND_DIGITS = 3;
    private static final int WIDEST_DISPLAY = 80;
    private static final JdbcType AS_TEXT = new JdbcType(Types.OTHER, Rep.STRING, String.class, UNBOUNDED);

    /** The driver would read a timestamptz that came as a number in its own zone, and so as another instant. */
    static JdbcType of(DataType type) {
        return switch (type.kind()) {
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Rep.BOOLEAN, Boolean.class, 1);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Rep.NUMBER, Short.class, 5);
            case INTEGER -> new JdbcType(Types.INTEGER, Rep.NUMBER, Integer.class, 10);
            case BIGINT -> new JdbcType(Types.BIGINT, Rep.NUMBER, Long.class, 19);
            case DECIMAL -> new JdbcType(Types.DECIMAL, Rep.NUMBER, BigDecimal.class, type.precision());
            case REAL -> new JdbcType(Types.REAL, Rep.NUMBER, Float.class, 9);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Rep.NUMBER, Double.class, 17);
            case TEXT -> new JdbcType(Types.VARCHAR, Rep.STRING, String.class, UNBOUNDED);
            case BYTES -> new JdbcType(Types.VARBINARY, Rep.BYTE_STRING, byte[].class, UNBOUNDED);
            case DATE -> new JdbcType(Types.DATE, Rep.NUMBER, Date.class, 10);
            case TIME -> new JdbcType(Types.TIME, Rep.NUMBER, Time.class, 12);
            case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, Rep.NUMBER, Timestamp.class, 23);
            case TIMESTAMPTZ, INTERVAL, JSON -> AS_TEXT;
            case ARRAY -> new JdbcType(Types.ARRAY, Rep.ARRAY, Array.class, UNBOUNDED);
        };
    }

    /** The driver shifts an array's dates and times by its zone when it prints them, so they are sent as text. */
    static boolean isTextInArrays(DataType element) {
        return element.isTemporal() || element.kind() == Kind.TIME;
    }

    /** A type's name without its precision and scale. */
    static String name(DataType type) {
        return type.toString().replaceFirst("\\(.*\\)", "");
    }

    /** The digits after the point that arrive. */
    static int scale(DataType type) {
        return hasClock(type) ? MILLISECOND_DIGITS : type.scale();
    }

    private static boolean hasClock(DataType type) {
        return type.kind() == Kind.TIME || type.kind() == Kind.TIMESTAMP;
    }

    /** The driver takes the precision of a time for its digits after the point. */
    static ColumnMetaData column(int ordinal, Field field) {
        DataType type = field.type();
        JdbcType jdbc = of(type);
        return new ColumnMetaData(
                ordinal,
                /* autoIncrement= */ false,
                /* caseSensitive= */ type.kind() == Kind.TEXT,
                /* searchable= */ true,
                /* currency= */ false,
                ResultSetMetaData.columnNullableUnknown,
                /* signed= */ type.isNumber(),
                Math.min(jdbc.size, WIDEST_DISPLAY) + (type.isNumber() ? "-.".length() : 0),
                field.name(),
                field.name(),
                /* schemaName= */ "",
                hasClock(type) ? MILLISECOND_DIGITS : jdbc.size,
                type.trimmed() ? 0 : scale(type),
                /* tableName= */ "",
                /* catalogName= */ "",
                jdbc.named(type),
                /* readOnly= */ true,
                /* writable= */ false,
                /* definitelyWritable= */ false,
                jdbc.read.getName());
    }

    private AvaticaType named(DataType type) {
        if (id != Types.ARRAY) {
            return ColumnMetaData.scalar(id, name(type), rep);
        }
        DataType element = type.elementType();
        return ColumnMetaData.array((isTextInArrays(element) ? AS_TEXT : of(element)).named(element), name(type), rep);
    }
}
