package dev.weft.integration.servers;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.EngineChoice;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** A workspace whose databases the test cluster reads too, to be used on either engine. Without a cluster, making one skips the test. */
public final class EngineWorkspace implements AutoCloseable {
    private final TrinoTestCatalog scratch = TrinoTestCatalog.memory();
    private final List<TrinoTestCatalog> catalogs = new ArrayList<>();
    private final Path folder;
    private final Weft weft;

    public EngineWorkspace(Path folder) throws SQLException {
        this.folder = folder;
        this.weft = Weft.open(folder);
    }

    /** Adds a PostgreSQL, MariaDB or MongoDB database as a source, with a new catalog for it. */
    public TrinoTestCatalog add(String source, String location) throws SQLException, IOException {
        TrinoTestCatalog catalog = TrinoTestCatalog.over(location);
        catalogs.add(catalog);
        add(source, location, catalog.name());
        return catalog;
    }

    /** Adds any source, with this {@code catalog} or {@code catalog.schema}. */
    public void add(String source, String location, String catalog) throws IOException {
        weft.add(source, location, new Cancellation()).close();
        Path file = folder.resolve("weft.yaml");
        Files.writeString(
                file,
                Files.readString(file).replaceFirst("(?m)^( +)" + source + ":\n", "$0$1$1catalog: " + catalog + "\n"));
    }

    public Weft local() {
        return weft;
    }

    /** On the cluster, without a scratch schema. */
    public Weft remote() {
        return weft.on(EngineChoice.of(cluster()));
    }

    /** On the cluster, with the schema {@code default} of {@link #scratch} as its scratch schema. */
    public Weft remoteWithScratch() {
        return weft.on(EngineChoice.of(cluster()).withScratch(scratch.name() + ".default"));
    }

    /** What a user would give {@code --engine}. */
    public String cluster() {
        return scratch.cluster();
    }

    /** A catalog in memory. */
    public TrinoTestCatalog scratch() {
        return scratch;
    }

    @Override
    public void close() throws SQLException {
        try (scratch) {
            weft.close();
            for (TrinoTestCatalog catalog : catalogs) {
                catalog.close();
            }
        }
    }
}
