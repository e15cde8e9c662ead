package dev.weft.adapters.files;

import dev.weft.adapters.files.parquet.SideEngine;
import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** Opens folders, files and globs. */
public final class FileProvider implements SourceProvider {
    @Override
    public String kind() {
        return "files";
    }

    @Override
    public String example() {
        return "a folder, a glob, a CSV, xlsx, JSON or Parquet file";
    }

    @Override
    public boolean accepts(String location) {
        File file = new File(location);
        // A folder that has gone is still claimed, so that its user hears that it has gone.
        boolean lostFolder = !file.exists() && !file.getName().contains(".");
        return file.isAbsolute()
                && (file.isDirectory()
                        || lostFolder
                        || FileKind.of(file.getName()).isPresent()
                        || !FileLocation.of(file.toPath()).glob().isEmpty());
    }

    @Override
    public Optional<Path> scannedPath(String location) {
        return FileLocation.of(Path.of(location)).realRoot();
    }

    @Override
    public void check(SourceConfig config, Confinement confinement) {
        FileLocation location = FileLocation.of(Path.of(config.location()));
        confinement.checkPath(location.root());
        try {
            FolderWalk.checkLinks(location, confinement::checkPath);
        } catch (IOException unreadable) {
            // Opening the source fails in the same way, and says why.
        }
    }

    @Override
    public Source open(SourceConfig config) {
        return new FileSource(config, new SideEngine(config.cache(), scannedPath(config.location())));
    }
}
