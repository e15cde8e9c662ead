package dev.weft.adapters.sql;

import dev.weft.adapters.error.MisfitException;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the errors that an engine's {@link Templates} raise. */
public final class RaisedErrors {
    public static final String DIVISION_BY_ZERO = "Division by zero. Divide by NULLIF(x, 0) to get NULL instead.";
    public static final String SEVERAL_ROWS = "A sub-query used as a value gave more than one row.";

    /** What the template of {@code or_misfit} raises. Its two texts are in hex, so that no data can confuse it. */
    private static final Pattern MISFIT = Pattern.compile("(?:Error|\\)): misfit (\\p{XDigit}+) (\\p{XDigit}*) (\\w+)");

    private RaisedErrors() {}

    /** The misfit that a driver's whole message tells of. */
    public static Optional<MisfitException> misfit(String message) {
        Matcher misfit = MISFIT.matcher(message);
        if (!misfit.find()) {
            return Optional.empty();
        }
        boolean date = misfit.group(3).equals("DATE") || misfit.group(3).equals("TIMESTAMP");
        return Optional.of(
                new MisfitException(fromHex(misfit.group(1)), fromHex(misfit.group(2)), date ? "date" : "number"));
    }

    /** An error on a value, as a sentence for the user. */
    public static String badValue(String detail) {
        if (detail.startsWith("Division by zero")) {
            return DIVISION_BY_ZERO;
        }
        return detail.startsWith("More than one row") ? SEVERAL_ROWS : detail + ".";
    }

    private static String fromHex(String hex) {
        return new String(HexFormat.of().parseHex(hex), StandardCharsets.UTF_8);
    }
}
