package dev.weft.mediator.sql.syntax;

import dev.weft.mediator.catalog.Name;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * One word, constant or sign of a statement.
 *
 * @param text with quotes and escapes taken off
 * @param key what the grammar compares: a word in lower case, a sign as it is, and otherwise ""
 */
public record Token(Kind kind, String text, String key, int start, int end, int line, int column) {
    /** The kinds of token. */
    public enum Kind {
        WORD,
        QUOTED_NAME,
        TEXT,
        NUMBER,
        SIGN,
        /** Its text is such as {@code $1}. */
        PARAMETER,
        END
    }

    Name name() {
        return new Name(text, kind == Kind.QUOTED_NAME);
    }

    SqlParserPos position() {
        return new SqlParserPos(line, column).withQuoting(kind == Kind.QUOTED_NAME);
    }
}
