package dev.weft.mediator.sql.syntax;

import com.google.common.base.Splitter;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Adds the place in the statement to a message. */
public final class Places {
    private static final int MOST_SHOWN_BEFORE = 60;
    private static final int MOST_SHOWN_AFTER = 30;

    private Places() {}

    static WeftException syntaxError(String text, SqlParserPos position, String problem) {
        String place = "line " + position.getLineNum() + ", column " + position.getColumnNum();
        return new WeftException(
                ErrorCode.SYNTAX_ERROR, "Syntax error at " + place + ". " + problem + excerpt(text, position));
    }

    /** The failure, with its place and an excerpt of the line. */
    public static WeftException at(String text, SqlParserPos position, WeftException failure) {
        if (position.getLineNum() < 1 || failure instanceof Placed) {
            return failure;
        }
        String place = " (line " + position.getLineNum() + ", column " + position.getColumnNum() + ")";
        return new Placed(failure.code(), failure.getMessage() + place + excerpt(text, position), failure);
    }

    private static String excerpt(String text, SqlParserPos position) {
        String line = Splitter.on('\n').splitToList(text).get(position.getLineNum() - 1);
        int column = Math.min(line.length(), position.getColumnNum() - 1);
        int from = Math.max(0, column - MOST_SHOWN_BEFORE);
        String shown = line.substring(from, Math.min(line.length(), column + MOST_SHOWN_AFTER));
        return "\n  " + shown.replaceAll("\\p{Cntrl}", " ").stripTrailing() + "\n  " + " ".repeat(column - from) + "^";
    }

    private static final class Placed extends WeftException {
        private static final long serialVersionUID = 1L;

        Placed(ErrorCode code, String message, WeftException cause) {
            super(code, message, cause);
        }
    }
}
