package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.data.ValueCoding;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.apache.arrow.vector.BaseIntVector;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.BitVector;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.DecimalVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float4Vector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalMonthDayNanoVector;
import org.apache.arrow.vector.SmallIntVector;
import org.apache.arrow.vector.TimeMicroVector;
import org.apache.arrow.vector.TimeStampVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.complex.ListVector;
import org.jspecify.annotations.Nullable;

/** Puts values into the vectors of {@link ArrowTypes}, and takes them out. */
final class ArrowValues {
    private static final int NANOS_A_MICRO = 1000;

    private ArrowValues() {}

    /** Returns the bytes that a value of varying length took. */
    static long set(FieldVector vector, DataType type, int row, Object value) {
        switch (type.kind()) {
            case BOOLEAN -> ((BitVector) vector).setSafe(row, (Boolean) value ? 1 : 0);
            case SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                setLong(vector, type, row, ValueCoding.toLong(value));
            case DECIMAL -> ((DecimalVector) vector).setSafe(row, ((BigDecimal) value).setScale(type.scale()));
            case REAL, DOUBLE -> setDouble(vector, row, ((Number) value).doubleValue());
            case TEXT, JSON, BYTES -> {
                byte[] bytes = value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
                ((VariableWidthFieldVector) vector).setSafe(row, bytes);
                return bytes.length;
            }
            case INTERVAL -> {
                Interval interval = (Interval) value;
                long nanos = Math.multiplyExact(interval.micros(), NANOS_A_MICRO);
                ((IntervalMonthDayNanoVector) vector).setSafe(row, interval.months(), interval.days(), nanos);
            }
            case ARRAY -> {
                return setList((ListVector) vector, type.elementType(), row, (List<?>) value);
            }
        }
        return 0;
    }

    private static long setList(ListVector vector, DataType element, int row, List<?> values) {
        long bytes = 0;
        int place = vector.startNewValue(row);
        for (Object value : values) {
            bytes += Long.BYTES + (value == null ? 0 : set(vector.getDataVector(), element, place, value));
            place++;
        }
        vector.endValue(row, values.size());
        return bytes;
    }

    static void setLong(FieldVector vector, DataType type, int row, long value) {
        switch (type.kind()) {
            case SMALLINT -> ((SmallIntVector) vector).setSafe(row, (int) value);
            case INTEGER -> ((IntVector) vector).setSafe(row, (int) value);
            case BIGINT -> ((BigIntVector) vector).setSafe(row, value);
            case DECIMAL -> ((DecimalVector) vector).setSafe(row, value);
            case DATE -> ((DateDayVector) vector).setSafe(row, (int) value);
            case TIME -> ((TimeMicroVector) vector).setSafe(row, value);
            default -> ((TimeStampVector) vector).setSafe(row, value);
        }
    }

    static void setDouble(FieldVector vector, int row, double value) {
        if (vector instanceof Float4Vector real) {
            real.setSafe(row, (float) value);
        } else {
            ((Float8Vector) vector).setSafe(row, value);
        }
    }

    static @Nullable Object get(FieldVector vector, DataType type, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (type.kind()) {
            case BOOLEAN, REAL, DOUBLE, BYTES -> vector.getObject(row);
            case SMALLINT, INTEGER, BIGINT -> ((BaseIntVector) vector).getValueAsLong(row);
            case DECIMAL ->
                type.precision() <= 18
                        ? ValueCoding.fromLong(
                                vector.getDataBuffer().getLong((long) row * DecimalVector.TYPE_WIDTH), type)
                        : ValueCoding.decimal(((DecimalVector) vector).getObjectNotNull(row), type);
            case TEXT, JSON -> new String(((VariableWidthFieldVector) vector).get(row), StandardCharsets.UTF_8);
            case DATE -> ValueCoding.fromLong(((DateDayVector) vector).get(row), type);
            case TIME -> ValueCoding.fromLong(((TimeMicroVector) vector).get(row), type);
            case TIMESTAMP, TIMESTAMPTZ -> ValueCoding.fromLong(((TimeStampVector) vector).get(row), type);
            case INTERVAL ->
                new Interval(
                        IntervalMonthDayNanoVector.getMonths(vector.getDataBuffer(), row),
                        IntervalMonthDayNanoVector.getDays(vector.getDataBuffer(), row),
                        IntervalMonthDayNanoVector.getNanoseconds(vector.getDataBuffer(), row) / NANOS_A_MICRO);
            case ARRAY -> {
                ListVector list = (ListVector) vector;
                List<@Nullable Object> values = new ArrayList<>();
                for (int i = list.getElementStartIndex(row); i < list.getElementEndIndex(row); i++) {
                    values.add(get(list.getDataVector(), type.elementType(), i));
                }
                yield values;
            }
        };
    }
}
