package dev.weft.adapters.files.text;

import dev.weft.adapters.files.grid.GridRow;
import java.util.Arrays;
import java.util.BitSet;

/** The row that the parser is on. It is filled again for each row, and makes text only of the fields asked for. */
final class CsvRow implements GridRow {
    private final BitSet quoted = new BitSet();
    private char[] characters = new char[256];
    private int[] ends = new int[16];
    private long[] startsInFile = new long[16];
    private long[] endsInFile = new long[16];
    private int length;
    private int size;
    private long line;

    @Override
    public long line() {
        return line;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public String cell(int position) {
        return position < size ? new String(characters, start(position), ends[position] - start(position)) : "";
    }

    @Override
    public boolean isQuoted(int position) {
        return quoted.get(position);
    }

    /** Control characters count as spaces: DOS ends a file with one, and some programs fill it up with NUL. */
    @Override
    public boolean isBlank(int position) {
        for (int i = position < size ? start(position) : 0; position < size && i < ends[position]; i++) {
            if (characters[i] > ' ' && !Character.isSpaceChar(characters[i])) {
                return false;
            }
        }
        return true;
    }

    /** The number of the file's characters before a field. Its quotes are part of it, and the padding before it is not. */
    long startInFile(int position) {
        return startsInFile[position];
    }

    long endInFile(int position) {
        return endsInFile[position];
    }

    /** Says where in the file the last field lies. */
    void place(long start, long end) {
        startsInFile[size - 1] = start;
        endsInFile[size - 1] = end;
    }

    void begin(long startingLine) {
        line = startingLine;
        size = 0;
        length = 0;
        quoted.clear();
    }

    /** The number of characters in the row so far. */
    int length() {
        return length;
    }

    void append(char character) {
        reserve(1);
        characters[length++] = character;
    }

    void append(char[] from, int offset, int count) {
        reserve(count);
        System.arraycopy(from, offset, characters, length, count);
        length += count;
    }

    /** Takes the unfinished field out of the row. */
    String takeField() {
        String text = new String(characters, start(size), length - start(size));
        length = start(size);
        return text;
    }

    void trimEnd() {
        while (length > start(size) && characters[length - 1] == ' ') {
            length--;
        }
    }

    void endField(boolean inQuotes) {
        if (size == ends.length) {
            ends = Arrays.copyOf(ends, 2 * size);
            startsInFile = Arrays.copyOf(startsInFile, 2 * size);
            endsInFile = Arrays.copyOf(endsInFile, 2 * size);
        }
        if (inQuotes) {
            quoted.set(size);
        }
        ends[size++] = length;
    }

    private void reserve(int count) {
        if (length + count > characters.length) {
            characters = Arrays.copyOf(characters, 2 * (length + count));
        }
    }

    private int start(int position) {
        return position == 0 ? 0 : ends[position - 1];
    }
}
