package dev.weft.mediator.backup;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.util.Objects.requireNonNull;

import dev.weft.mediator.history.History;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Writes and restores the backups of one workspace. They never hold the secrets. */
public final class Backups {
    private static final Pattern OTHER_ARCHIVE = Pattern.compile(".*\\.(tar|t?gz|bz2|xz|zst|7z)");

    private final Workspace workspace;

    /** The files that go with the history, by their names in a backup. */
    private final Map<String, Path> companions;

    public Backups(Workspace workspace) {
        this.workspace = workspace;
        this.companions = Map.of("weft.yaml", workspace.configFile(), ".weft/activity.jsonl", workspace.activityFile());
    }

    /** Others may go on writing. The file appears when it is whole and on disk. */
    public Answer write(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        if (OTHER_ARCHIVE.matcher(name).matches()) {
            throw invalidArgument(
                    "A backup is a .zip or a SQLite file, so " + file + " would mislead. End it in .zip or .db.");
        }
        checkReplaceable(file);
        Archive archive = name.endsWith(".zip") ? new ZipArchive() : new SqliteArchive();
        WholeFile.write(file, part -> {
            // The log is read first, so that every step that it names is in the copy.
            Map<String, byte[]> files = companions();
            try {
                new History(workspace.historyFile()).copyTo(part);
                archive.pack(part, files);
            } catch (SQLException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
        return Answer.done(List.of("Wrote the backup " + file + ". `weft restore` makes a workspace of it."));
    }

    private Map<String, byte[]> companions() throws IOException {
        Map<String, byte[]> files = new HashMap<>();
        for (Map.Entry<String, Path> companion : companions.entrySet()) {
            if (Files.exists(companion.getValue())) {
                files.put(companion.getKey(), Files.readAllBytes(companion.getValue()));
            }
        }
        return files;
    }

    /** A backup that was copied into place as a history looks like any other, so it is told by where it lies. */
    private void checkReplaceable(Path file) {
        workspace.checkWritable(file, "backup");
        if (Files.isRegularFile(file)
                && file.toFile().length() > 0
                && archives().stream().noneMatch(archive -> archive.isBackup(file))) {
            throw invalidArgument(file + " exists and is no backup, so it was left as it is. Name another file.");
        }
    }

    /**
     * Fills a workspace that has no history. The history comes last, so a restore that was cut short can be repeated.
     */
    public Answer restore(Path file) {
        if (!Files.isRegularFile(file)) {
            throw invalidArgument("There is no file " + file + ".");
        }
        Archive archive = archives().stream()
                .filter(it -> it.isBackup(file))
                .findFirst()
                .orElseThrow(() -> invalidArgument(file + " is damaged, or is not a file that `weft backup` wrote."));
        // SQLite would play a journal that was left behind into the restored file.
        if (Files.exists(workspace.historyFile()) || Files.exists(workspace.historyJournal())) {
            throw invalidArgument(
                    workspace.root() + " has a history already, and nothing was changed. Restore into another"
                            + " folder with -w, or move history.db and any history.db-journal away first.");
        }
        List<String> notes = new ArrayList<>();
        workspace.prepare();
        WholeFile.write(workspace.historyFile(), part -> {
            Map<String, byte[]> files;
            try {
                files = archive.unpack(file, part, companions.keySet());
            } catch (SQLException e) {
                throw new IOException(e.getMessage(), e);
            }
            // Reading every step refuses a history that is damaged or of a newer format.
            new History(part).tree();
            workspace.forgetDerived();
            files.forEach((name, content) -> {
                Path place = requireNonNull(companions.get(name));
                if (Files.exists(place)) {
                    notes.add(name + " was there already, and is kept in place of the backup's.");
                } else {
                    WholeFile.write(place, copy -> Files.write(copy, content));
                }
            });
        });
        notes.add("Restored " + file + " to " + workspace.root() + ". A backup has no passwords: repeat `weft add` for"
                + " each that was typed. Then run `weft profile` and `weft view refresh`.");
        return Answer.done(notes);
    }

    private static List<Archive> archives() {
        return List.of(new ZipArchive(), new SqliteArchive());
    }
}
