package dev.weft.integration.sources;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Tests on a folder of files, which is the source {@code lake} of a workspace beside it. */
abstract class Lake {
    Path lake;
    Path workspace;

    @AutoClose
    Analyst analyst;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        lake = Files.createDirectory(folder.resolve("lake"));
        workspace = Files.createDirectory(folder.resolve("workspace"));
        analyst = new Analyst(workspace);
        configure("");
    }

    /** Gives the source one more line in weft.yaml. */
    void configure(String line) throws IOException {
        Files.writeString(
                workspace.resolve("weft.yaml"), "sources:\n  lake:\n    location: " + lake + "\n    " + line + "\n");
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(lake.resolve(name).getParent());
        return Files.writeString(lake.resolve(name), text);
    }

    void writeParquet(String name, String query) throws IOException, SQLException {
        Files.createDirectories(lake.resolve(name).getParent());
        TableFormats.duckDb("COPY (" + query + ") TO '" + lake.resolve(name) + "' (FORMAT PARQUET)");
    }

    List<String> all(String table) {
        return analyst.rows("SELECT * FROM lake." + table);
    }

    List<String> columns(String table) {
        return analyst.columns("SELECT * FROM lake." + table);
    }

    String notesOnTables() {
        try (Result result = analyst.weft.tables(new Cancellation())) {
            return String.join("\n", result.notes());
        }
    }

    String notesOn(String table) {
        try (Result result = analyst.weft.describe("lake." + table, new Cancellation())) {
            return String.join("\n", result.notes());
        }
    }
}
