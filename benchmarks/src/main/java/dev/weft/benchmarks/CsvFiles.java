package dev.weft.benchmarks;

import com.google.common.io.MoreFiles;
import com.opencsv.CSVReader;
import com.opencsv.CSVReaderBuilder;
import com.opencsv.RFC4180Parser;
import com.opencsv.exceptions.CsvException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads and writes the benchmarks' data, without any of the code that they measure. */
public final class CsvFiles {
    private CsvFiles() {}

    /** All lines, the header too. */
    public static List<String[]> read(Path file) throws IOException {
        try (CSVReader reader = new CSVReaderBuilder(Files.newBufferedReader(file))
                .withCSVParser(new RFC4180Parser())
                .build()) {
            return reader.readAll();
        } catch (CsvException e) {
            throw new IOException("Cannot read " + file, e);
        }
    }

    /** Takes lines whose fields are joined already. */
    public static void write(Path file, String header, Stream<String> lines) throws IOException {
        MoreFiles.createParentDirectories(file);
        Files.write(file, Stream.concat(Stream.of(header), lines).toList());
    }
}
