package dev.weft.adapters.expression;

import dev.weft.adapters.data.Interval;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Spells intervals. */
public final class IntervalText {
    private IntervalText() {}

    /** In its three parts, which PostgreSQL and DuckDB both read back exactly. */
    public static String plain(Interval interval) {
        return interval.months() + " months " + interval.days() + " days " + interval.micros() + " microseconds";
    }

    /** As PostgreSQL prints it: {@code 1 year 2 mons -3 days +04:05:06.5}. */
    static String print(Interval interval) {
        List<String> parts = new ArrayList<>();
        int[] counts = {interval.months() / 12, interval.months() % 12, interval.days()};
        List<String> units = List.of("year", "mon", "day");
        String plus = "";
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] != 0) {
                parts.add((counts[i] > 0 ? plus : "") + counts[i] + " " + units.get(i) + (counts[i] == 1 ? "" : "s"));
                plus = counts[i] < 0 ? "+" : "";
            }
        }
        if (interval.micros() != 0 || parts.isEmpty()) {
            Duration time = Duration.of(interval.micros(), ChronoUnit.MICROS).abs();
            String clock = String.format(
                    Locale.ROOT,
                    "%02d:%02d:%02d.%09d",
                    time.toHours(),
                    time.toMinutesPart(),
                    time.toSecondsPart(),
                    time.toNanosPart());
            parts.add((interval.micros() < 0 ? "-" : plus) + clock.replaceFirst("\\.?0*$", ""));
        }
        return String.join(" ", parts);
    }
}
