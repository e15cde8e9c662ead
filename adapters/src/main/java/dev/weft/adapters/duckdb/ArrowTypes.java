package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.IntervalUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;

/** The Arrow type of each of Weft's. They are the ones in which DuckDB returns those types too. */
final class ArrowTypes {
    static final BufferAllocator MEMORY = new RootAllocator();

    private ArrowTypes() {}

    /** Columns are named by position. Rows with no columns get an empty one, since DuckDB needs one. */
    static Schema schema(List<dev.weft.adapters.data.Field> fields) {
        List<Field> columns = new ArrayList<>();
        fields.forEach(field -> columns.add(field("c" + columns.size(), field.type())));
        return new Schema(columns.isEmpty() ? List.of(field("c0", DataType.BOOLEAN)) : columns);
    }

    private static Field field(String name, DataType type) {
        ArrowType arrow = switch (type.kind()) {
            case BOOLEAN -> ArrowType.Bool.INSTANCE;
            case SMALLINT -> new ArrowType.Int(Short.SIZE, true);
            case INTEGER -> new ArrowType.Int(Integer.SIZE, true);
            case BIGINT -> new ArrowType.Int(Long.SIZE, true);
            case DECIMAL -> new ArrowType.Decimal(type.precision(), type.scale(), 128);
            case REAL -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
            case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
            case TEXT, JSON -> ArrowType.Utf8.INSTANCE;
            case BYTES -> ArrowType.Binary.INSTANCE;
            case DATE -> new ArrowType.Date(DateUnit.DAY);
            case TIME -> new ArrowType.Time(TimeUnit.MICROSECOND, Long.SIZE);
            case TIMESTAMP, TIMESTAMPTZ -> new ArrowType.Timestamp(TimeUnit.MICROSECOND, null);
            case INTERVAL -> new ArrowType.Interval(IntervalUnit.MONTH_DAY_NANO);
            case ARRAY -> ArrowType.List.INSTANCE;
        };
        List<Field> children =
                type.kind() == DataType.Kind.ARRAY ? List.of(field("element", type.elementType())) : List.of();
        return new Field(name, FieldType.nullable(arrow), children);
    }
}
