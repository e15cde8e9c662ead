package dev.weft.adapters.data;

import java.time.Duration;
import java.time.Period;
import java.time.temporal.ChronoUnit;

/** A length of time. As in PostgreSQL its three parts stay apart, since months and days vary in length. */
public record Interval(int months, int days, long micros) {
    /** ISO 8601, such as {@code P1Y2M3DT4H}. */
    @Override
    public String toString() {
        Period period = Period.of(0, months, days).normalized();
        String time = Duration.of(micros, ChronoUnit.MICROS).toString();
        if (period.isZero()) {
            return time;
        }
        return micros == 0 ? period.toString() : period + time.substring(1);
    }
}
