package dev.weft.mediator.labels;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import dev.weft.cleaning.answer.Portable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What a row held when it was shown, as hashes. They are written in base 64: a byte for {@code isAlone}, and for each
 * cell four bytes of its column, whose last bit is {@code isTelling}, and four of its value. Histories, worksheets
 * and scripts hold this, so it must stay readable.
 *
 * @param isAlone whether no other row had all these values
 */
public record SeenMarks(boolean isAlone, List<Cell> cells) {
    static final int NULL = 0;

    private static final BaseEncoding DIGITS = BaseEncoding.base64().omitPadding();
    private static final int CELL_BYTES = 2 * Integer.BYTES;

    /** A cell is telling if no other row had its value. */
    public record Cell(int column, int value, boolean isTelling) {}

    static int ofValue(@Nullable String value) {
        return ofText(Portable.text(value));
    }

    /** Older marks have this hash of a value, which holds only while the table keeps its format. */
    static int ofText(@Nullable String value) {
        return value == null
                ? NULL
                : Hashing.murmur3_32_fixed().hashString(value, UTF_8).asInt();
    }

    static int ofColumn(String name) {
        return ofExactColumn(name.toLowerCase(Locale.ROOT));
    }

    /** For columns that differ in case alone, and in older marks for all. */
    public static int ofExactColumn(String name) {
        return ofText(name) & ~1;
    }

    public static boolean canRead(String written) {
        return DIGITS.canDecode(written) && DIGITS.decode(written).length % CELL_BYTES == 1;
    }

    public static SeenMarks read(String written) {
        ByteBuffer bytes = ByteBuffer.wrap(DIGITS.decode(written));
        boolean isAlone = bytes.get() == 1;
        List<Cell> cells = new ArrayList<>();
        while (bytes.hasRemaining()) {
            int column = bytes.getInt();
            cells.add(new Cell(column & ~1, bytes.getInt(), (column & 1) == 1));
        }
        return new SeenMarks(isAlone, cells);
    }

    public String written() {
        ByteBuffer bytes = ByteBuffer.allocate(1 + CELL_BYTES * cells.size()).put((byte) (isAlone ? 1 : 0));
        cells.forEach(
                cell -> bytes.putInt(cell.column | (cell.isTelling ? 1 : 0)).putInt(cell.value));
        return DIGITS.encode(bytes.array());
    }
}
