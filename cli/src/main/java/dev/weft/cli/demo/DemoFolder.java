package dev.weft.cli.demo;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The demo's workspace, with the company's data in it. Running again renews only the demo's own sources: the history,
 * and any sources or files that the user added there, stay.
 */
public final class DemoFolder {
    static final String DATABASE_SOURCE = "crm";
    static final String FILES_SOURCE = "files";

    private static final long SEED = 7;
    private static final List<String> IN_DATABASE = List.of("regions", "offices", "customers", "vacancies");

    private final Path root;

    public DemoFolder(Path root) {
        this.root = root;
    }

    Path database() {
        return root.resolve("crm.sqlite");
    }

    Path files() {
        return root.resolve("exports");
    }

    /** Writes the data, unless the folder holds something that is not an earlier demo. */
    public void prepare() {
        try {
            claim();
            forgetSources();
            Files.createDirectories(files());
            Files.deleteIfExists(database());
            try (Connection database =
                    DriverManager.getConnection("jdbc:sqlite:" + database().toUri())) {
                database.setAutoCommit(false);
                for (SampleTable table : new Company(SEED).tables()) {
                    if (IN_DATABASE.contains(table.name())) {
                        table.load(database);
                    } else {
                        table.writeCsv(files());
                    }
                }
                database.commit();
            }
        } catch (IOException | SQLException e) {
            throw new WeftException(
                    ErrorCode.WRITE_FAILED,
                    "Cannot write the demo to " + root + " (" + e.getMessage() + "). Name another folder with -w.",
                    e);
        }
    }

    private void claim() throws IOException {
        Path mark = root.resolve(".weft-demo");
        if (Files.exists(mark)) {
            return;
        }
        if (Files.exists(root) && !isEmptyFolder()) {
            throw new WeftException(
                    ErrorCode.ALREADY_EXISTS,
                    root + " was not made by the demo, so it stays as it is. Name a new or empty folder with -w.");
        }
        Files.createDirectories(root);
        Files.writeString(mark, "`weft demo` made this folder, and writes its sample data anew each time it runs.\n");
        Files.writeString(root.resolve(".gitignore"), "*\n");
    }

    private boolean isEmptyFolder() throws IOException {
        if (!Files.isDirectory(root)) {
            return false;
        }
        try (Stream<Path> entries = Files.list(root)) {
            return entries.findAny().isEmpty();
        }
    }

    private void forgetSources() {
        try (Weft weft = Weft.open(root)) {
            for (String source : List.of(DATABASE_SOURCE, FILES_SOURCE)) {
                try {
                    weft.remove(source).close();
                } catch (WeftException e) {
                    if (e.code() != ErrorCode.UNKNOWN_SOURCE) {
                        throw e;
                    }
                }
            }
        }
    }
}
