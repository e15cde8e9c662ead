package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** The set-up of tests of the history: a new workspace for each, with the one table {@code s.t}. */
abstract class OneTableWorkspace {
    final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @AutoClose
    Weft weft;

    Branches branches;

    /** The table, as CSV. */
    abstract String table();

    @BeforeEach
    void open() throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("data")).resolve("t.csv"), table());
        weft = Weft.open(folder);
        weft.add("s", folder.resolve("data").toString(), never);
        branches = weft.branches(Progress.NONE, never);
    }

    List<List<Object>> sql(String statement) {
        return weft.sql(statement, never).toList();
    }
}
