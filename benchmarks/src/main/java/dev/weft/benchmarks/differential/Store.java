package dev.weft.benchmarks.differential;

import java.util.Locale;

/** The sources over which tables are spread. */
enum Store {
    PG1,
    PG2,
    MONGO,
    LITE,
    CSV;

    String source() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean hasArrays() {
        return this != LITE && this != CSV;
    }

    boolean declaresTypes() {
        return this != MONGO && this != CSV;
    }
}
