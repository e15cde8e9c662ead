package dev.weft.adapters.files.text;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;

/** A row that cannot be cut into fields in some syntax. Another syntax may yet read it. */
final class BrokenRow extends WeftException {
    private static final long serialVersionUID = 1L;

    private final boolean atEnd;

    BrokenRow(TableFile file, long line, String problem, boolean atEnd) {
        super(ErrorCode.UNREADABLE_FILE, file.unreadable(line, problem).getMessage());
        this.atEnd = atEnd;
    }

    /** Whether the text ended within the row. */
    boolean isAtEnd() {
        return atEnd;
    }
}
