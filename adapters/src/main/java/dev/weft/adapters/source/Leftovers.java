package dev.weft.adapters.source;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Names temporary files and folders after their process, so that those of a killed one can be found and deleted. */
public final class Leftovers {
    private static final String PREFIX = ".weft-" + ProcessHandle.current().pid() + "-";
    private static final Pattern NAME = Pattern.compile("\\.weft-(\\d{1,18})-[-0-9a-f]+\\.part");

    /** A process in another container cannot be seen, so its work must also have rested for a while. */
    private static final Duration AT_REST = Duration.ofMinutes(10);

    private Leftovers() {}

    public static String newName() {
        return PREFIX + UUID.randomUUID() + ".part";
    }

    /** An empty file that only its owner can read. */
    public static Path newPrivateFile(Path folder) throws IOException {
        return Files.createTempFile(folder, PREFIX, ".part");
    }

    /** Deletes what killed processes left in a folder, as far as it can. */
    public static void sweep(Path folder) {
        entries(folder.toFile()).stream().filter(Leftovers::isAbandoned).forEach(Leftovers::delete);
    }

    /** The same for a folder and all beneath it. */
    public static void sweepTree(Path folder) {
        for (File entry : entries(folder.toFile())) {
            if (isAbandoned(entry)) {
                delete(entry);
            } else if (isFolder(entry)) {
                sweepTree(entry.toPath());
            }
        }
    }

    private static boolean isAbandoned(File entry) {
        Matcher name = NAME.matcher(entry.getName());
        return name.matches()
                && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                && entry.lastModified() < System.currentTimeMillis() - AT_REST.toMillis();
    }

    private static void delete(File entry) {
        if (isFolder(entry)) {
            entries(entry).forEach(Leftovers::delete);
        }
        entry.delete();
    }

    private static boolean isFolder(File entry) {
        return Files.isDirectory(entry.toPath(), LinkOption.NOFOLLOW_LINKS);
    }

    private static List<File> entries(File folder) {
        File[] entries = folder.listFiles();
        return entries == null ? List.of() : List.of(entries);
    }
}
