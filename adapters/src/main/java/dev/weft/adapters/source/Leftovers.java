package dev.weft.adapters.source;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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
        entries(folder).stream().filter(Leftovers::isAbandoned).forEach(Leftovers::delete);
    }

    /** The same for a folder and all beneath it. */
    public static void sweepTree(Path folder) {
        for (Path entry : entries(folder)) {
            if (isAbandoned(entry)) {
                delete(entry);
            } else if (isFolder(entry)) {
                sweepTree(entry);
            }
        }
    }

    /** Deletes a file, or a folder with all in it, as far as it can. It follows no link. */
    public static void delete(Path entry) {
        if (isFolder(entry)) {
            entries(entry).forEach(Leftovers::delete);
        }
        entry.toFile().delete();
    }

    /** What a folder holds; nothing if it is gone or cannot be read. */
    public static List<Path> entries(Path folder) {
        String[] names = folder.toFile().list();
        return names == null ? List.of() : Stream.of(names).map(folder::resolve).toList();
    }

    private static boolean isAbandoned(Path entry) {
        Matcher name = NAME.matcher(String.valueOf(entry.getFileName()));
        return name.matches()
                && ProcessHandle.of(Long.parseLong(name.group(1))).isEmpty()
                && entry.toFile().lastModified() < System.currentTimeMillis() - AT_REST.toMillis();
    }

    private static boolean isFolder(Path entry) {
        return Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS);
    }
}
