package dev.weft.mediator;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the generated tables of tests. */
public final class CsvFile {
    private CsvFile() {}

    /** Its lines are numbered from 1. Its folder is made if need be. */
    public static void write(Path file, String header, int rows, IntFunction<String> line) {
        try {
            Files.createDirectories(file.getParent());
            Files.write(
                    file,
                    Stream.concat(
                                    Stream.of(header),
                                    IntStream.rangeClosed(1, rows).mapToObj(line))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
