package dev.weft.mediator.backup;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import java.util.Set;

/** A way to keep a history and some other files in one file. */
sealed interface Archive permits SqliteArchive, ZipArchive {
    /** Turns a copy of the history into a backup that also has these files, by name. */
    void pack(Path history, Map<String, byte[]> files) throws IOException, SQLException;

    /** Whether a file is a backup of this kind. It is only read. */
    boolean isBackup(Path file);

    /** Fills an empty file with the history, and returns those of the named files that the backup has. */
    Map<String, byte[]> unpack(Path backup, Path history, Set<String> names) throws IOException, SQLException;
}
