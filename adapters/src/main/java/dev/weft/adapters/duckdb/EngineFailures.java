package dev.weft.adapters.duckdb;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.sql.RaisedErrors;
import java.io.File;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Says DuckDB's errors in terms of the user's query, without the generated SQL. */
final class EngineFailures {
    private static final Pattern ERROR =
            Pattern.compile("((?:Invalid Input|Out of Range|Out of Memory|Not implemented|\\w+) Error): (.*)");

    /** The quotes are escaped where the message is wrapped in JSON, as that of a background write is. */
    private static final Pattern UNWRITTEN = Pattern.compile("Could not write file \\\\?\"(.+?)\\\\?\": ([^\"\\n]+)");

    private EngineFailures() {}

    static RuntimeException translate(Exception reported) {
        if (reported instanceof WeftException known) {
            return known;
        }
        String whole = String.valueOf(reported.getMessage());
        Optional<MisfitException> misfit = RaisedErrors.misfit(whole);
        if (misfit.isPresent()) {
            return misfit.get();
        }
        Matcher error = ERROR.matcher(whole.substring(Math.max(0, whole.lastIndexOf("\nError: "))));
        if (!error.find()) {
            return other(whole, reported);
        }
        String detail = error.group(2).replaceAll(" when casting from source column \\w+|[.!]$", "");
        return switch (error.group(1)) {
            case "Conversion Error", "Out of Range Error", "Invalid Input Error" ->
                new WeftException(ErrorCode.BAD_VALUE, RaisedErrors.badValue(detail), reported);
            case "Out of Memory Error" ->
                new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The query needs more memory or disk than the engine has: " + detail + ".",
                        reported);
            case "Binder Error", "Not implemented Error" ->
                new WeftException(
                        ErrorCode.NOT_SUPPORTED, "The engine cannot run this query: " + detail + ".", reported);
            default -> other(detail + ".", reported);
        };
    }

    private static WeftException other(String message, Exception reported) {
        Matcher unwritten = UNWRITTEN.matcher(message);
        return unwritten.find()
                ? new WeftException(
                        ErrorCode.WRITE_FAILED,
                        "Cannot write in " + StringUtils.substringBeforeLast(unwritten.group(1), File.separator) + ": "
                                + StringUtils.stripEnd(unwritten.group(2), ".") + ". Check the disk's free space.",
                        reported)
                : new WeftException(ErrorCode.ENGINE_FAILED, "The engine failed: " + message, reported);
    }
}
