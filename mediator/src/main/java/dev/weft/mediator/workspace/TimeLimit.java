package dev.weft.mediator.workspace;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A timeout as users write it. */
public final class TimeLimit {
    public static final String RULE =
            "A timeout is a number of seconds, or a time such as 500ms, 30s, 5m or 2h. 0 is none.";

    private static final Pattern FORM = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9})?) ?(ms|s|min|m|h|)");

    private TimeLimit() {}

    /** Empty if the text breaks the {@link #RULE}. */
    public static Optional<Duration> parse(String typed) {
        Matcher parts = FORM.matcher(typed.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        long unit = switch (parts.group(2)) {
            case "ms" -> 1;
            case "m", "min" -> 60_000;
            case "h" -> 3_600_000;
            default -> 1000;
        };
        BigDecimal millis = new BigDecimal(parts.group(1)).multiply(BigDecimal.valueOf(unit));
        return Optional.of(Duration.ofMillis(millis.setScale(0, RoundingMode.UP).longValueExact()));
    }
}
