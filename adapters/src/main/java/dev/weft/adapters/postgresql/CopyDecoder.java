package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.data.ValueCoding;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.ExactValues;
import dev.weft.adapters.source.RowSink;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Reads the binary format of {@code COPY}. The server sends each row as one message, and a header with the first. */
final class CopyDecoder {
    private static final int SIGNATURE_AND_FLAGS = 15;
    private static final int DAYS_1970_TO_2000 = 10_957;
    private static final long MICROS_1970_TO_2000 = DAYS_1970_TO_2000 * 86_400_000_000L;
    private static final int NEGATIVE = 0x4000;
    private static final int DIGITS_A_GROUP = 4;
    private static final int DIGITS_IN_A_LONG = 18;
    private static final long[] POWERS_OF_TEN = LongStream.iterate(1, power -> power * 10)
            .limit(DIGITS_IN_A_LONG + 1)
            .toArray();

    private final List<Field> fields;
    private final DataType[] types;
    private final String source;
    private boolean started;

    /** A numeric has more digits than the type that was measured for its column. */
    static final class Outgrown extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    CopyDecoder(List<Field> fields, String source) {
        this.fields = fields;
        this.types = fields.stream().map(Field::type).toArray(DataType[]::new);
        this.source = source;
    }

    void decode(byte[] message, RowSink sink) {
        ByteBuffer bytes = ByteBuffer.wrap(message);
        int at = started ? 0 : SIGNATURE_AND_FLAGS + Integer.BYTES + bytes.getInt(SIGNATURE_AND_FLAGS);
        started = true;
        if (at == message.length || bytes.getShort(at) < 0) {
            return;
        }
        at += Short.BYTES;
        for (int column = 0; column < types.length; column++) {
            int length = bytes.getInt(at);
            at += Integer.BYTES;
            if (length >= 0) {
                put(sink, column, bytes, at, length);
                at += length;
            }
        }
        sink.endRow();
    }

    private void put(RowSink sink, int column, ByteBuffer bytes, int at, int length) {
        DataType type = types[column];
        switch (type.kind()) {
            case SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                sink.putLong(column, whole(column, type, bytes, at, length));
            case TEXT, JSON, BYTES -> sink.putBytes(column, bytes.array(), bytes.arrayOffset() + at, length);
            case REAL, DOUBLE ->
                sink.putDouble(column, length == Float.BYTES ? bytes.getFloat(at) : bytes.getDouble(at));
            case DECIMAL -> {
                long unscaled = smallDecimal(type, bytes, at);
                if (unscaled == Long.MIN_VALUE) {
                    sink.put(column, decimal(column, type, bytes, at));
                } else {
                    sink.putLong(column, unscaled);
                }
            }
            default -> sink.put(column, value(column, type, bytes, at, length));
        }
    }

    private Object value(int column, DataType type, ByteBuffer bytes, int at, int length) {
        return switch (type.kind()) {
            case BOOLEAN -> bytes.get(at) != 0;
            case SMALLINT, INTEGER, BIGINT, DATE, TIME, TIMESTAMP, TIMESTAMPTZ ->
                ValueCoding.fromLong(whole(column, type, bytes, at, length), type);
            case REAL -> bytes.getFloat(at);
            case DOUBLE -> bytes.getDouble(at);
            case DECIMAL -> decimal(column, type, bytes, at);
            case TEXT, JSON -> new String(bytes.array(), bytes.arrayOffset() + at, length, StandardCharsets.UTF_8);
            case BYTES ->
                Arrays.copyOfRange(bytes.array(), bytes.arrayOffset() + at, bytes.arrayOffset() + at + length);
            case INTERVAL -> new Interval(bytes.getInt(at + 12), bytes.getInt(at + 8), bytes.getLong(at));
            case ARRAY -> array(column, type.elementType(), bytes, at);
        };
    }

    private long whole(int column, DataType type, ByteBuffer bytes, int at, int length) {
        long value = length == Integer.BYTES
                ? bytes.getInt(at)
                : length == Long.BYTES ? bytes.getLong(at) : bytes.getShort(at);
        return switch (type.kind()) {
            case DATE -> {
                if (value == Integer.MAX_VALUE || value == Integer.MIN_VALUE) {
                    throw unsupported(column, "infinity");
                }
                yield value + DAYS_1970_TO_2000;
            }
            case TIME -> {
                if (value == TimeUnit.DAYS.toMicros(1)) {
                    throw unsupported(column, "24:00:00");
                }
                yield value;
            }
            case TIMESTAMP, TIMESTAMPTZ -> {
                if (value >= Long.MAX_VALUE - MICROS_1970_TO_2000 || value == Long.MIN_VALUE) {
                    throw unsupported(column, "infinity");
                }
                yield value + MICROS_1970_TO_2000;
            }
            default -> value;
        };
    }

    /**
     * A numeric is its number of groups, the power of the first, a sign, a scale, and groups of four digits. Returns
     * it unscaled, or {@code Long.MIN_VALUE} if that takes more care.
     */
    private static long smallDecimal(DataType type, ByteBuffer bytes, int at) {
        int groups = bytes.getShort(at);
        int sign = bytes.getChar(at + 4);
        int wholeDigits = (bytes.getShort(at + 2) + 1) * DIGITS_A_GROUP;
        int shift = wholeDigits - groups * DIGITS_A_GROUP + type.scale();
        if ((sign & ~NEGATIVE) != 0
                || groups > 4
                || wholeDigits + type.scale() > DIGITS_IN_A_LONG
                || shift <= -DIGITS_A_GROUP) {
            return Long.MIN_VALUE;
        }
        long digits = 0;
        for (int group = 0; group < groups; group++) {
            digits = digits * 10_000 + bytes.getShort(at + 8 + 2 * group);
        }
        long unscaled = shift >= 0 ? digits * POWERS_OF_TEN[shift] : digits / POWERS_OF_TEN[-shift];
        boolean fits = (shift >= 0 || unscaled * POWERS_OF_TEN[-shift] == digits)
                && (type.precision() > DIGITS_IN_A_LONG || unscaled < POWERS_OF_TEN[type.precision()]);
        return !fits ? Long.MIN_VALUE : sign == NEGATIVE ? -unscaled : unscaled;
    }

    private BigDecimal decimal(int column, DataType type, ByteBuffer bytes, int at) {
        int groups = bytes.getChar(at);
        int sign = bytes.getChar(at + 4);
        if ((sign & ~NEGATIVE) != 0) {
            throw unsupported(column, "NaN or infinity");
        }
        BigInteger digits = BigInteger.ZERO;
        for (int group = 0; group < groups; group++) {
            digits = digits.multiply(BigInteger.valueOf(10_000))
                    .add(BigInteger.valueOf(bytes.getShort(at + 8 + 2 * group)));
        }
        BigDecimal value = new BigDecimal(
                sign == NEGATIVE ? digits.negate() : digits, (groups - 1 - bytes.getShort(at + 2)) * DIGITS_A_GROUP);
        return (BigDecimal) ExactValues.as(value, type)
                .orElseThrow(() -> type.trimmed() && value.precision() - value.scale() <= DataType.MAX_PRECISION
                        ? new Outgrown()
                        : new WeftException(
                                ErrorCode.BAD_VALUE,
                                "A value of " + fields.get(column).name() + " in " + source + " has more than the "
                                        + type.precision() + " digits of " + type + "."));
    }

    /** An array is its number of dimensions, a flag, a type, each dimension's size and first index, and the values. */
    private List<@Nullable Object> array(int column, DataType element, ByteBuffer bytes, int start) {
        int dimensions = bytes.getInt(start);
        if (dimensions > 1) {
            throw unsupported(column, "an array of arrays");
        }
        List<@Nullable Object> values = new ArrayList<>();
        int at = start + 20;
        for (int left = dimensions == 0 ? 0 : bytes.getInt(start + 12); left > 0; left--) {
            int length = bytes.getInt(at);
            values.add(length < 0 ? null : value(column, element, bytes, at + Integer.BYTES, length));
            at += Integer.BYTES + Math.max(0, length);
        }
        return values;
    }

    private WeftException unsupported(int column, String value) {
        return new WeftException(
                ErrorCode.BAD_VALUE,
                "The column " + fields.get(column).name() + " in " + source + " holds " + value
                        + ", which Weft cannot carry. Filter such rows out, or leave the column out.");
    }
}
