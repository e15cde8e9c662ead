package dev.weft.mediator.backup;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** A zip file that any tool unpacks to a workspace. */
final class ZipArchive implements Archive {
    private static final String HISTORY = "history.db";

    /** Tells a backup from a zip of a whole workspace, which a new backup must not replace. */
    private static final String COMMENT = "Weft backup";

    @Override
    public void pack(Path history, Map<String, byte[]> files) throws IOException {
        byte[] steps = Files.readAllBytes(history);
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(history)))) {
            zip.setComment(COMMENT);
            zip.putNextEntry(new ZipEntry(HISTORY));
            zip.write(steps);
            for (Map.Entry<String, byte[]> file : new TreeMap<>(files).entrySet()) {
                zip.putNextEntry(new ZipEntry(file.getKey()));
                zip.write(file.getValue());
            }
        }
    }

    @Override
    public boolean isBackup(Path file) {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            return COMMENT.equals(zip.getComment()) && zip.getEntry(HISTORY) != null;
        } catch (IOException noZip) {
            return false;
        }
    }

    /** It reads as a stream, since only that checks each entry's checksum. */
    @Override
    public Map<String, byte[]> unpack(Path backup, Path history, Set<String> names) throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(backup))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                if (entry.getName().equals(HISTORY)) {
                    Files.write(history, zip.readAllBytes());
                } else if (names.contains(entry.getName())) {
                    files.put(entry.getName(), zip.readAllBytes());
                }
            }
        }
        return files;
    }
}
