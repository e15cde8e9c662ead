package dev.weft.mediator.discovery;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What the last sample of one path showed, kept as a file in the cache of its finest table's source. */
final class PathCache {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    /** The basis is a digest of all that the figures were worked out from. */
    record Entry(String basis, JoinPath.Figures figures) {}

    private final Path folder;
    private final Path file;

    PathCache(Workspace workspace, TableName finest, List<Object> path) {
        this.folder = workspace.sourceCache(finest.source()).resolve("paths");
        this.file = folder.resolve(Digest.of(path) + ".json");
    }

    /** The figures, unless there are none, or they are damaged or of another basis. */
    Optional<JoinPath.Figures> read(Supplier<List<Object>> basis) {
        try {
            return Optional.ofNullable(JSON.readValue(file.toFile(), Entry.class))
                    .filter(entry -> entry.basis().equals(Digest.of(basis.get())))
                    .map(Entry::figures);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    void write(List<Object> basis, JoinPath.Figures figures) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.WRITE_FAILED, "Cannot make " + folder + ". Check the disk and its permissions.", e);
        }
        WholeFile.writeToCache(file, part -> JSON.writeValue(part.toFile(), new Entry(Digest.of(basis), figures)));
    }
}
