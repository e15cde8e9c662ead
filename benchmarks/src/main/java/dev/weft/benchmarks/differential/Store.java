package dev.weft.benchmarks.differential;

import java.util.Locale;

/** The sources over which tables are spread. */
enum Store {
    PG1,
    PG2,
    MONGO,
    LITE,
    CSV,
    MARIA,
    /** A source that is a catalog of Trino, over one more PostgreSQL database. */
    TRINO;

    String source() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean hasArrays() {
        return this != LITE && this != CSV && this != MARIA;
    }

    boolean hasCatalog() {
        return this == PG1 || this == PG2 || this == MARIA || this == TRINO;
    }

    boolean declaresTypes() {
        return this != MONGO && this != CSV;
    }
}
