package dev.weft.mediator;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The ways to write a result to a file: each {@link Format}, and two that are not text. */
public enum FileFormat {
    TABLE,
    CSV,
    JSON,
    PARQUET,
    XLSX;

    /** The format that a file's ending names. */
    public static Optional<FileFormat> of(Path file) {
        String name = file.toString().toUpperCase(Locale.ROOT);
        return Stream.of(CSV, JSON, PARQUET, XLSX)
                .filter(format -> name.endsWith("." + format.name()))
                .findFirst();
    }
}
