package dev.weft.adapters.duckdb;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.MisfitException;
import dev.weft.adapters.error.WeftException;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Says DuckDB's errors in terms of the user's query, without the generated SQL. */
final class EngineFailures {
    private static final Pattern ERROR =
            Pattern.compile("((?:Invalid Input|Out of Range|Out of Memory|Not implemented|\\w+) Error): (.*)");

    /** What the template of {@code or_misfit} raises. Its two texts are in hex, so that no data can confuse it. */
    private static final Pattern MISFIT = Pattern.compile("Error: misfit (\\p{XDigit}+) (\\p{XDigit}*) (\\w+)");

    /** The quotes are escaped where the message is wrapped in JSON, as that of a background write is. */
    private static final Pattern UNWRITTEN = Pattern.compile("Could not write file \\\\?\"(.+?)\\\\?\": ([^\"\\n]+)");

    private EngineFailures() {}

    static RuntimeException translate(Exception reported) {
        if (reported instanceof WeftException known) {
            return known;
        }
        String whole = String.valueOf(reported.getMessage());
        Matcher misfit = MISFIT.matcher(whole);
        if (misfit.find()) {
            boolean date = misfit.group(3).equals("DATE") || misfit.group(3).equals("TIMESTAMP");
            return new MisfitException(fromHex(misfit.group(1)), fromHex(misfit.group(2)), date ? "date" : "number");
        }
        Matcher error = ERROR.matcher(whole.substring(Math.max(0, whole.lastIndexOf("\nError: "))));
        if (!error.find()) {
            return other(whole, reported);
        }
        String detail = error.group(2).replaceAll(" when casting from source column \\w+|[.!]$", "");
        return switch (error.group(1)) {
            case "Conversion Error", "Out of Range Error", "Invalid Input Error" ->
                new WeftException(ErrorCode.BAD_VALUE, badValue(detail), reported);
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

    private static String badValue(String detail) {
        if (detail.startsWith("Division by zero")) {
            return "Division by zero. Divide by NULLIF(x, 0) to get NULL instead.";
        }
        return detail.startsWith("More than one row")
                ? "A sub-query used as a value gave more than one row."
                : detail + ".";
    }

    private static String fromHex(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
