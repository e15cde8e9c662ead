package dev.weft.mediator.sql.syntax;

import com.google.common.base.Splitter;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.PlacedException;
import dev.weft.adapters.error.WeftException;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Adds the place in the statement to a message. */
public final class Places {
    private static final int MOST_SHOWN_BEFORE = 60;
    private static final int MOST_SHOWN_AFTER = 30;

    private Places() {}

    static WeftException syntaxError(String text, SqlParserPos position, String problem) {
        String place = "line " + position.getLineNum() + ", column " + position.getColumnNum();
        return new PlacedException(
                ErrorCode.SYNTAX_ERROR, "Syntax error at " + place + ". " + problem, place(text, position), null);
    }

    /** The failure, with its place and an excerpt of the line. */
    public static WeftException at(String text, SqlParserPos position, WeftException failure) {
        if (position.getLineNum() < 1 || failure instanceof PlacedException) {
            return failure;
        }
        String place = " (line " + position.getLineNum() + ", column " + position.getColumnNum() + ")";
        return new PlacedException(failure.code(), failure.getMessage() + place, place(text, position), failure);
    }

    private static PlacedException.Place place(String text, SqlParserPos position) {
        return new PlacedException.Place(position.getLineNum(), position.getColumnNum(), excerpt(text, position));
    }

    private static String excerpt(String text, SqlParserPos position) {
        String line = Splitter.on('\n').splitToList(text).get(position.getLineNum() - 1);
        int column = Math.min(line.length(), position.getColumnNum() - 1);
        int from = Math.max(0, column - MOST_SHOWN_BEFORE);
        String shown = line.substring(from, Math.min(line.length(), column + MOST_SHOWN_AFTER));
        return "  " + shown.replaceAll("\\p{Cntrl}", " ").stripTrailing() + "\n  " + " ".repeat(column - from) + "^";
    }
}
