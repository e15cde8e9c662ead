package dev.weft.adapters.mongodb;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.documents.Cursor;
import dev.weft.adapters.documents.Shape;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import org.bson.BsonType;
import org.bson.RawBsonDocument;
import org.bson.types.Decimal128;
import org.jspecify.annotations.Nullable;

/** Walks the elements of one BSON document or array in place, decoding only what it is asked for. */
final class BsonCursor implements Cursor<BsonType> {
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int OBJECT_ID_BYTES = 12;
    private static final int UUID_BYTES = 16;
    private static final int UUID_SUBTYPE = 4;

    private final byte[] bytes;
    private BsonType type = BsonType.END_OF_DOCUMENT;
    private int name;
    private int value;
    private int end;

    private BsonCursor(byte[] bytes, int start) {
        this.bytes = bytes;
        this.end = start + Integer.BYTES;
    }

    static BsonCursor of(RawBsonDocument document) {
        ByteBuffer buffer = document.getByteBuffer().asNIO();
        return new BsonCursor(buffer.array(), buffer.arrayOffset() + buffer.position());
    }

    static Shape shape(BsonType type) {
        return switch (type) {
            case NULL -> Shape.NULL;
            case DOCUMENT -> Shape.OBJECT;
            case ARRAY -> Shape.ARRAY;
            case INT32, INT64, DOUBLE, DECIMAL128 -> Shape.NUMBER;
            case BOOLEAN, DATE_TIME, BINARY -> Shape.TYPED;
            default -> Shape.TEXT;
        };
    }

    @Override
    public BsonCursor enter() {
        return new BsonCursor(bytes, value);
    }

    @Override
    public boolean next() {
        if (bytes[end] == 0) {
            return false;
        }
        type = BsonType.findByValue(bytes[end] & 0xff);
        name = end + 1;
        value = afterZero(name);
        end = value + size();
        return true;
    }

    private int afterZero(int from) {
        int at = from;
        while (bytes[at] != 0) {
            at++;
        }
        return at + 1;
    }

    private int size() {
        return switch (type) {
            case NULL, UNDEFINED, MIN_KEY, MAX_KEY, END_OF_DOCUMENT -> 0;
            case BOOLEAN -> 1;
            case INT32 -> Integer.BYTES;
            case INT64, DOUBLE, DATE_TIME, TIMESTAMP -> Long.BYTES;
            case OBJECT_ID -> OBJECT_ID_BYTES;
            case DECIMAL128 -> 2 * Long.BYTES;
            case STRING, SYMBOL, JAVASCRIPT -> Integer.BYTES + int32(value);
            case BINARY -> Integer.BYTES + 1 + int32(value);
            case DB_POINTER -> Integer.BYTES + int32(value) + OBJECT_ID_BYTES;
            case DOCUMENT, ARRAY, JAVASCRIPT_WITH_SCOPE -> int32(value);
            case REGULAR_EXPRESSION -> afterZero(afterZero(value)) - value;
        };
    }

    @Override
    public BsonType type() {
        return type;
    }

    @Override
    public String name() {
        return text(name, value - 1);
    }

    boolean isNamed(byte[] utf8) {
        return Arrays.equals(bytes, name, value - 1, utf8, 0, utf8.length);
    }

    /** An integer, or a date's milliseconds. */
    long longValue() {
        return type == BsonType.INT32 ? int32(value) : int64(value);
    }

    double doubleValue() {
        return Double.longBitsToDouble(int64(value));
    }

    /** With {@link #textOffset} and {@link #textLength}, a string where it lies. */
    byte[] bytes() {
        return bytes;
    }

    int textOffset() {
        return value + Integer.BYTES;
    }

    int textLength() {
        return int32(value) - 1;
    }

    /** The element, which is no document or array, as one of Weft's values. What Weft has no type for is text. */
    @Override
    public @Nullable Object scalar() {
        return switch (type) {
            case NULL, UNDEFINED -> null;
            case BOOLEAN -> bytes[value] != 0;
            case INT32, INT64 -> longValue();
            case DOUBLE -> doubleValue();
            case DECIMAL128 -> decimal();
            case DATE_TIME -> Instant.ofEpochMilli(longValue());
            case STRING, SYMBOL, JAVASCRIPT -> string(value);
            case JAVASCRIPT_WITH_SCOPE -> string(value + Integer.BYTES);
            case OBJECT_ID, DB_POINTER -> HexFormat.of().formatHex(bytes, end - OBJECT_ID_BYTES, end);
            case BINARY -> binary();
            case TIMESTAMP ->
                "Timestamp(" + Integer.toUnsignedString(int32(value + Integer.BYTES)) + ", "
                        + Integer.toUnsignedString(int32(value)) + ")";
            case REGULAR_EXPRESSION -> "/" + text(value, end - 1).replace('\0', '/');
            case MIN_KEY -> "MinKey";
            case MAX_KEY -> "MaxKey";
            case DOCUMENT, ARRAY, END_OF_DOCUMENT -> throw new IllegalStateException("Not a scalar: " + type);
        };
    }

    private Object decimal() {
        Decimal128 decimal = Decimal128.fromIEEE754BIDEncoding(int64(value + Long.BYTES), int64(value));
        if (!decimal.isFinite()) {
            return decimal.doubleValue();
        }
        // bigDecimalValue() refuses a negative zero.
        return decimal.isNegative() ? new BigDecimal(decimal.toString()) : decimal.bigDecimalValue();
    }

    private Object binary() {
        int start = value + Integer.BYTES + 1;
        if (bytes[start - 1] == UUID_SUBTYPE && end - start == UUID_BYTES) {
            ByteBuffer halves = ByteBuffer.wrap(bytes, start, UUID_BYTES);
            return new UUID(halves.getLong(), halves.getLong()).toString();
        }
        return Arrays.copyOfRange(bytes, start, end);
    }

    private String string(int at) {
        return text(at + Integer.BYTES, at + Integer.BYTES + int32(at) - 1);
    }

    private String text(int from, int to) {
        return new String(bytes, from, to - from, UTF_8);
    }

    private int int32(int at) {
        return (int) INT.get(bytes, at);
    }

    private long int64(int at) {
        return (long) LONG.get(bytes, at);
    }
}
