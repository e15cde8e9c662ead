package dev.weft.mediator.view;

import dev.weft.mediator.view.store.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;

/** The stored rows in one folder, and what they were made from. */
public final class Build {
    private final Path folder;
    private final Snapshot snapshot;
    private final Basis basis;

    Build(Path folder, Snapshot snapshot, Basis basis) {
        this.folder = folder;
        this.snapshot = snapshot;
        this.basis = basis;
    }

    /** The empty file beside a folder whose time says when its rows were last known to be right. */
    static Path stamp(Path folder) {
        return folder.resolveSibling(folder.getFileName() + ".checked");
    }

    public Snapshot snapshot() {
        return snapshot;
    }

    Path folder() {
        return folder;
    }

    Basis basis() {
        return basis;
    }

    Instant checked() {
        try {
            return Files.getLastModifiedTime(stamp(folder)).toInstant();
        } catch (IOException e) {
            return snapshot.builtAt();
        }
    }

    void checkedAt(Instant time) {
        try {
            Files.setLastModifiedTime(Files.write(stamp(folder), new byte[0]), FileTime.from(time));
        } catch (IOException fullOrReadOnly) {
            // An earlier time stays, which claims less.
        }
    }
}
