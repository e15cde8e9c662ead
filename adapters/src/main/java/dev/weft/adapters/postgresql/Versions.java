package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableVersion;
import java.util.Optional;

/**
 * Tells the versions of tables. Proof that the rows are unchanged takes a scan, whose outcome is remembered with the
 * server's snapshot: while that stays the same, no transaction has ended that wrote anything.
 */
final class Versions {
    private final SchemaCache<Writers> cache;
    private final Connections connections;

    record Writers(String digest) {}

    private record Glance(Optional<TableVersion> declared, String snapshot) {}

    Versions(SourceConfig config, Connections connections) {
        this.cache = new SchemaCache<>(
                new SourceConfig(
                        config.name(),
                        config.location(),
                        config.password(),
                        config.selection(),
                        config.options(),
                        config.cache().resolve("versions")),
                Writers.class);
        this.connections = connections;
    }

    TableVersion of(TableName table, String sql, Cancellation cancellation) {
        Glance glance = connections.use(cancellation, connection -> {
            SystemCatalog catalog = new SystemCatalog(connection);
            return new Glance(catalog.declaredVersion(sql), catalog.snapshot());
        });
        if (glance.declared().isEmpty()) {
            return TableVersion.UNKNOWN;
        }
        TableVersion declared = glance.declared().get();
        String snapshot = glance.snapshot();
        // A server that was restored or has crashed may come to the same snapshot again, but not with the same counts.
        String moment = snapshot.isEmpty() ? "" : snapshot + " " + declared;
        Writers writers = cache.get(
                table,
                TableVersion.of(moment),
                () -> new Writers(
                        connections.use(cancellation, connection -> new SystemCatalog(connection).writers(sql))));
        return new TableVersion(declared.token() + " " + writers.digest(), declared.rowsWritten(), declared.counter());
    }
}
