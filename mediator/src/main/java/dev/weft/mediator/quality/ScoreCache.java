package dev.weft.mediator.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.score.CellScores;
import dev.weft.cleaning.score.TableScores;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * A table's scores on disk: {@code scores.json}, which is an {@link Entry}, and the Parquet file that it names. Each
 * scoring writes a new file, since a query in another process may be reading the old one.
 */
final class ScoreCache {
    /** Long enough for a query that was planned on a file to open it. */
    private static final Duration KEPT_AFTER_REPLACING = Duration.ofHours(1);

    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
            .setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

    /**
     * @param basis a digest of all that the scores were worked out from
     * @param step the last step of the history at which the basis was seen to hold
     * @param meant the key that the table should have
     * @param used the key that the scores are stored under, which is the fingerprint if the one meant did not hold
     */
    record Entry(String basis, long step, RowKey meant, RowKey used, TableScores summary, String file) {
        Entry at(long later) {
            return new Entry(basis, later, meant, used, summary, file);
        }
    }

    private final Workspace workspace;
    private final Path folder;

    ScoreCache(Workspace workspace, TableName table) {
        this.workspace = workspace;
        this.folder = workspace
                .sourceCache(table.source())
                .resolve("scores")
                .resolve(digest(List.of(table.schema(), table.table())));
    }

    static String digest(List<?> parts) {
        var hasher = Hashing.sha256().newHasher();
        parts.forEach(part -> hasher.putString(part.toString(), UTF_8).putByte((byte) 0));
        return hasher.hash().toString().substring(0, 32);
    }

    /** The last scores, unless there are none or they are damaged. */
    Optional<Entry> read() {
        try {
            return Optional.ofNullable(JSON.readValue(index().toFile(), Entry.class))
                    .filter(entry -> !entry.summary().doubtsAnyCell() || Files.exists(folder.resolve(entry.file())));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    CellScores scores(Entry entry, Corrections corrections) {
        return new CellScores(
                entry.summary(),
                entry.used(),
                folder.resolve(entry.file()),
                corrections.schema(),
                corrections.namedBy(entry.used()));
    }

    Path newFile() {
        workspace.prepare();
        try {
            return Files.createDirectories(folder).resolve(UUID.randomUUID() + ".parquet");
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.WRITE_FAILED, "Cannot make " + folder + ". Check the disk and its permissions.", e);
        }
    }

    void write(Entry entry) {
        long now = System.currentTimeMillis();
        retire(now);
        WholeFile.writeToCache(index(), part -> JSON.writeValue(part.toFile(), entry));
        File[] unused = folder.toFile()
                .listFiles(file -> file.getName().endsWith(".parquet")
                        && file.lastModified() < now - KEPT_AFTER_REPLACING.toMillis());
        if (unused != null) {
            List.of(unused).forEach(File::delete);
        }
    }

    void forget() {
        retire(System.currentTimeMillis());
        index().toFile().delete();
    }

    /** Starts the time for which the present file is kept. */
    private void retire(long now) {
        read().ifPresent(old -> folder.resolve(old.file()).toFile().setLastModified(now));
    }

    private Path index() {
        return folder.resolve("scores.json");
    }
}
