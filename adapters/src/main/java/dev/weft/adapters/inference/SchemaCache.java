package dev.weft.adapters.inference;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.Leftovers;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/**
 * Remembers what was worked out about each table of a source, until the table or the source's settings change.
 *
 * <p>Each table has one JSON file, replaced atomically, so processes may share the folder. A file that is damaged or
 * cannot be written only costs the work again.
 *
 * @param <T> a record of plain values
 */
public final class SchemaCache<T> {
    /** Raise this when a rule of inference or a cached record changes. */
    private static final int FORMAT = 5;

    private static final ObjectMapper JSON =
            JsonMapper.builder().disable(MapperFeature.AUTO_DETECT_IS_GETTERS).build();

    private record Entry<T>(TableVersion version, T value) {}

    private final SourceConfig config;
    private final Class<T> type;
    private final Map<TableName, Entry<T>> entries = new ConcurrentHashMap<>();
    private final Map<TableName, Object> locks = new ConcurrentHashMap<>();

    public SchemaCache(SourceConfig config, Class<T> type) {
        this.config = config;
        this.type = type;
    }

    /** Take the version before calling, so that a change during the inference makes its result stale. */
    public T get(TableName table, TableVersion version, Supplier<T> inference) {
        synchronized (locks.computeIfAbsent(table, name -> new Object())) {
            Entry<T> known = entries.get(table);
            if (known != null && version.isUnchangedSince(known.version())) {
                return known.value();
            }
            T value = version.token().isEmpty()
                    ? inference.get()
                    : load(table, version).orElseGet(() -> store(table, version, inference.get()));
            entries.put(table, new Entry<>(version, value));
            return value;
        }
    }

    /** What {@link #get} last gave, however old. It is a {@link SchemaChange} if there is nothing. */
    public T latest(TableName table) {
        return Optional.ofNullable(entries.get(table)).map(Entry::value).orElseThrow(() -> new SchemaChange(table));
    }

    /** Makes the next {@link #get} infer again. */
    public void forget(TableName table) {
        entries.computeIfPresent(table, (name, entry) -> new Entry<>(TableVersion.UNKNOWN, entry.value()));
        Leftovers.delete(file(table));
    }

    private Optional<T> load(TableName table, TableVersion version) {
        try {
            JsonNode stored = JSON.readTree(Files.readAllBytes(file(table)));
            return stored.path("key").asText().equals(key(version))
                    ? Optional.ofNullable(JSON.treeToValue(stored.path("value"), type))
                    : Optional.empty();
        } catch (IOException absentOrDamaged) {
            return Optional.empty();
        }
    }

    private T store(TableName table, TableVersion version, T value) {
        Path partial = null;
        try {
            partial = Leftovers.newPrivateFile(Files.createDirectories(config.cache()));
            Files.write(partial, JSON.writeValueAsBytes(Map.of("key", key(version), "value", value)));
            Files.move(partial, file(table), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException unwritable) {
            if (partial != null) {
                Leftovers.delete(partial);
            }
        }
        return value;
    }

    /** Text that differs with the version, the source's settings and the rules of inference. */
    public String key(TableVersion version) {
        return hash(String.join(
                "\n",
                FORMAT + type.getName(),
                config.location(),
                config.selection().toString(),
                config.options().toString(),
                version.token()));
    }

    private Path file(TableName table) {
        return config.cache().resolve(hash(table.schema() + "\0" + table.table()) + ".json");
    }

    private static String hash(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }
}
