package dev.weft.mediator.discovery;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.workspace.Digest;
import dev.weft.mediator.workspace.WholeFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What was last counted of one path or link, kept as a file for as long as all that it rests on stays the same. */
public final class CachedFigures<T> {
    private static final ObjectMapper JSON =
            new ObjectMapper().enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES);

    /** The basis is a digest of all that the figures were worked out from. */
    record Entry<T>(String basis, T figures) {}

    private final Path folder;
    private final Path file;
    private final JavaType entryType;

    /** Takes what tells the path or link from the others in the folder. */
    public CachedFigures(Path folder, Object subject, Class<T> type) {
        this.folder = folder;
        this.file = folder.resolve(Digest.of(subject) + ".json");
        this.entryType = JSON.getTypeFactory().constructParametricType(Entry.class, type);
    }

    /** The figures, unless there are none, or they are damaged or of another basis. */
    public Optional<T> read(Supplier<List<Object>> basis) {
        try {
            return Optional.ofNullable(JSON.<Entry<T>>readValue(file.toFile(), entryType))
                    .filter(entry -> entry.basis().equals(Digest.of(basis.get())))
                    .map(Entry::figures);
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    public void write(List<Object> basis, T figures) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.WRITE_FAILED, "Cannot make " + folder + ". Check the disk and its permissions.", e);
        }
        WholeFile.writeToCache(file, part -> JSON.writeValue(part.toFile(), new Entry<>(Digest.of(basis), figures)));
    }
}
