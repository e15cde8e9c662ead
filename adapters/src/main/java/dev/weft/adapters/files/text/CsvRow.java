package dev.weft.adapters.files.text;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.RecordType;
import java.util.Arrays;
import java.util.BitSet;

/** The row that the parser is on. It is filled again for each row, and makes text only of the fields asked for. */
final class CsvRow extends CsvCallbackHandler<CsvRow> {
    private final BitSet quoted = new BitSet();
    private char[] characters = new char[256];
    private int[] ends = new int[16];
    private int size;
    private long line;

    long line() {
        return line;
    }

    int size() {
        return size;
    }

    /** The field's text; "" beyond the end of a short row. */
    String field(int position) {
        return position < size ? new String(characters, start(position), ends[position] - start(position)) : "";
    }

    boolean isQuoted(int position) {
        return quoted.get(position);
    }

    /** Whether all fields from this one on hold nothing but spaces. */
    boolean isBlankFrom(int position) {
        for (int i = start(Math.min(position, size)); i < start(size); i++) {
            if (!Character.isWhitespace(characters[i])) {
                return false;
            }
        }
        return true;
    }

    private int start(int position) {
        return position == 0 ? 0 : ends[position - 1];
    }

    @Override
    protected void beginRecord(long startingLine) {
        line = startingLine;
        size = 0;
        quoted.clear();
    }

    @Override
    protected void addField(char[] buffer, int offset, int length, boolean inQuotes) {
        int start = start(size);
        if (start + length > characters.length) {
            characters = Arrays.copyOf(characters, 2 * (start + length));
        }
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
        }
        System.arraycopy(buffer, offset, characters, start, length);
        quoted.set(size, inQuotes);
        ends[size++] = start + length;
    }

    @Override
    protected void setEmpty() {
        addField(characters, 0, 0, false);
    }

    @Override
    protected void setComment(char[] buffer, int offset, int length) {
        throw new IllegalStateException("Comments are not switched on");
    }

    @Override
    protected RecordType getRecordType() {
        return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
        return size;
    }

    @Override
    protected CsvRow buildRecord() {
        return this;
    }
}
