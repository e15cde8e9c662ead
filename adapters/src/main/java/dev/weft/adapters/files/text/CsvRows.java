package dev.weft.adapters.files.text;

import dev.weft.adapters.files.format.TableFile;
import dev.weft.adapters.files.grid.GridRows;
import dev.weft.adapters.files.grid.GridSurvey;
import java.io.IOException;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into rows and fields, blank rows too. Beyond RFC 4180 it takes any line end, an escape character, spaces
 * around quotes, and quotes inside a field. What could be read in two ways fails with its line.
 */
final class CsvRows implements GridRows {
    private static final int LONGEST_ROW = 16 * 1024 * 1024;
    private static final int END = -1;
    private static final int NONE = -2;

    private final TableFile file;
    private final Reader text;
    private final int delimiter;
    private final int quote;
    private final int escape;
    private final boolean trim;
    private final CsvRow row = new CsvRow();
    private final char[] buffer = new char[32 * 1024];
    private long passed;
    private int position;
    private int limit;
    private long line = 1;
    private int linesToSkip;

    /** The first {@code linesToSkip} lines are not parsed, so they may hold anything. */
    CsvRows(TableFile file, Reader text, CsvSyntax syntax, int linesToSkip) {
        this.file = file;
        this.text = text;
        this.delimiter = character(syntax.delimiter());
        this.quote = character(syntax.quote());
        this.escape = syntax.escape().equals(syntax.quote()) ? NONE : character(syntax.escape());
        this.trim = syntax.trim();
        this.linesToSkip = linesToSkip;
    }

    private static int character(String text) {
        return text.isEmpty() ? NONE : text.charAt(0);
    }

    @Override
    public @Nullable CsvRow next() {
        // Files that were joined have a byte order mark each.
        while (peek() == '\uFEFF' || (linesToSkip > 0 && peek() != END)) {
            linesToSkip -= endsLine(take()) ? 1 : 0;
        }
        if (peek() == END) {
            return null;
        }
        row.begin(line);
        int after;
        do {
            if (row.size() == GridSurvey.MOST_COLUMNS) {
                throw broken("has more than " + GridSurvey.MOST_COLUMNS + " fields, which is Weft's limit.");
            }
            readField();
            after = take();
        } while (after == delimiter);
        endsLine(after);
        return row;
    }

    private void readField() {
        int spaces = skipSpaces();
        long start = passed + position;
        if (peek() == quote) {
            take();
            readQuoted();
        } else {
            int kept = trim ? 0 : spaces;
            start -= kept;
            appendSpaces(kept);
            readBare();
        }
        row.place(start, passed + position);
    }

    private void readBare() {
        while (true) {
            int start = position;
            while (position < limit && !endsField(buffer[position]) && buffer[position] != escape) {
                position++;
            }
            row.append(buffer, start, position - start);
            checkLength();
            int next = peek();
            if (next == escape) {
                take();
                appendEscaped();
            } else if (endsField(next)) {
                break;
            }
        }
        if (trim) {
            row.trimEnd();
        }
        row.endField(false);
    }

    private void readQuoted() {
        int previous = quote;
        for (int next = take(); next != quote || peek() == quote; next = take()) {
            if (next == END) {
                throw broken("opens a quote that is never closed. Close it, or if quotes are plain characters in this"
                        + " file, give it the option quote: none in weft.yaml.");
            }
            if (next == escape) {
                appendEscaped();
            } else {
                row.append((char) (next == quote ? take() : next));
            }
            line += next == '\r' || (next == '\n' && previous != '\r') ? 1 : 0;
            previous = next;
            checkLength();
        }
        int spaces = skipSpaces();
        if (endsField(peek())) {
            row.endField(true);
        } else {
            readOnAfterQuote(spaces);
        }
    }

    /** As in {@code "Big" Jim}: the quotes are part of the text, if the row is cut the same with and without them. */
    private void readOnAfterQuote(int spaces) {
        String inside = row.takeField();
        String mark = String.valueOf((char) quote);
        boolean sure = inside.chars().noneMatch(this::endsField) && !inside.endsWith("\\");
        (mark + inside.replace(mark, mark + mark) + mark).chars().forEach(each -> row.append((char) each));
        appendSpaces(spaces);
        while (sure && !endsField(peek())) {
            sure = peek() != quote;
            row.append((char) take());
            checkLength();
        }
        if (!sure) {
            throw broken("has a field that goes on after its closing quote. Write a quote inside a field as " + mark
                    + mark + ", or give the file the option escape, or quote: none, in weft.yaml.");
        }
        row.endField(false);
    }

    /** Before any other character, as in a path, the escape is itself. */
    private void appendEscaped() {
        int next = peek();
        row.append((char) (next == quote || next == delimiter || next == escape ? take() : escape));
    }

    private int skipSpaces() {
        int spaces = 0;
        while (peek() == ' ' && delimiter != ' ' && spaces <= LONGEST_ROW) {
            take();
            spaces++;
        }
        return spaces;
    }

    private void appendSpaces(int spaces) {
        for (int i = 0; i < spaces; i++) {
            row.append(' ');
        }
    }

    private boolean endsField(int character) {
        return character == delimiter || character == '\n' || character == '\r' || character == END;
    }

    /** Takes the rest of the line end, if the character just taken starts one. */
    private boolean endsLine(int taken) {
        if (taken != '\r' && taken != '\n') {
            return false;
        }
        // Windows makes CR CR LF of a CR LF that is written in text mode.
        if (taken == '\r' && peek() == '\r' && (position + 1 < limit || fill()) && buffer[position + 1] == '\n') {
            take();
        }
        if (taken == '\r' && peek() == '\n') {
            take();
        }
        line++;
        return true;
    }

    private void checkLength() {
        if (row.length() > LONGEST_ROW) {
            throw broken("starts a row of more than 16 million characters, which is Weft's limit. Is a quote not"
                    + " closed?");
        }
    }

    private int take() {
        int next = peek();
        position += next == END ? 0 : 1;
        return next;
    }

    private int peek() {
        return position < limit || fill() ? buffer[position] : END;
    }

    /** Keeps what is unread, and says whether more was added. */
    private boolean fill() {
        try {
            passed += position;
            limit -= position;
            System.arraycopy(buffer, position, buffer, 0, limit);
            position = 0;
            int added = Math.max(0, text.read(buffer, limit, buffer.length - limit));
            limit += added;
            return added > 0;
        } catch (CharacterCodingException e) {
            throw file.unreadable(
                    line,
                    "or one soon after is not in the encoding that the file is read in. Save the file in UTF-8, or"
                            + " give it the option encoding in weft.yaml.");
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private BrokenRow broken(String problem) {
        return new BrokenRow(file, row.line(), problem, peek() == END);
    }

    @Override
    public void close() {
        try {
            text.close();
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }
}
