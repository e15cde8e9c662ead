package dev.weft.adapters.files;

import static com.google.common.io.Files.getFileExtension;
import static com.google.common.io.Files.getNameWithoutExtension;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Says which files are tables, and what each table is called. */
final class TableFiles {
    private static final Set<String> DELIMITED = Set.of("csv", "tsv", "tab", "psv");

    /** In a folder these are as likely to be notes, so they are read only when named one by one. */
    private static final Set<String> PLAIN_TEXT = Set.of("txt", "dat");

    private TableFiles() {}

    static boolean isReadable(String fileName) {
        return DELIMITED.contains(extension(fileName)) || PLAIN_TEXT.contains(extension(fileName));
    }

    /** The files by table name. Of two that differ only in extension, the later keeps it in its name. */
    static Map<String, Path> at(Path location) throws IOException {
        if (!Files.exists(location)) {
            throw new NoSuchFileException(location.toString());
        }
        Map<String, Path> tables = new TreeMap<>();
        for (Path file : Files.isDirectory(location) ? list(location) : List.of(location)) {
            String name = file.getFileName().toString();
            if (tables.putIfAbsent(getNameWithoutExtension(name), file) != null) {
                tables.put(name, file);
            }
        }
        return tables;
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(TableFiles::isTable).sorted().toList();
        }
    }

    private static boolean isTable(Path file) {
        String name = file.getFileName().toString();
        boolean hiddenOrLock = name.startsWith(".") || name.startsWith("~$");
        return !hiddenOrLock && DELIMITED.contains(extension(name)) && !Files.isDirectory(file);
    }

    private static String extension(String fileName) {
        return getFileExtension(fileName).toLowerCase(Locale.ROOT);
    }
}
