package dev.weft.adapters.trino;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceFailures;
import dev.weft.adapters.trino.catalog.TrinoCatalog;
import dev.weft.adapters.trino.client.TrinoConnection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * The part of a cluster that a source's URL names: one schema, one catalog, or all catalogs. In the last case, Weft's
 * name for a schema is {@code catalog.schema}.
 */
final class Namespace {
    private final SourceConfig config;
    private final TrinoConnection connection;
    private final String catalogName;
    private final String schemaName;
    private volatile Map<String, TrinoCatalog> catalogs = Map.of();

    record Schema(TrinoCatalog catalog, String name) {}

    Namespace(SourceConfig config, TrinoConnection connection) {
        this.config = config;
        this.connection = connection;
        this.catalogName = connection.url().catalog();
        this.schemaName = connection.url().schema();
    }

    /** Fails unless the cluster has what the URL names. */
    void check(Cancellation cancellation) {
        catalogs = TrinoCatalog.all(connection, cancellation);
        if (!catalogName.isEmpty()) {
            List<String> schemas = catalog(catalogName, cancellation).schemas(cancellation);
            if (!schemaName.isEmpty() && !schemas.contains(schemaName)) {
                throw missing("schema", schemaName, schemas);
            }
        }
    }

    String defaultSchema(Cancellation cancellation) {
        return catalogName.isEmpty() || !schemaName.isEmpty()
                ? schemaName
                : catalog(catalogName, cancellation).defaultSchema();
    }

    /** A catalog or schema that cannot be listed is left out with a note, unless it is all that the URL names. */
    List<TableName> tables(Consumer<String> notes, Cancellation cancellation) {
        if (!schemaName.isEmpty()) {
            return tables(new Schema(catalog(catalogName, cancellation), schemaName), cancellation);
        }
        if (!catalogName.isEmpty()) {
            return tables(catalog(catalogName, cancellation), notes, cancellation);
        }
        catalogs = TrinoCatalog.all(connection, cancellation);
        return catalogs.values().stream()
                .filter(catalog -> !catalog.name().equals("system"))
                .flatMap(catalog ->
                        orNote("catalog " + catalog.name(), notes, () -> tables(catalog, notes, cancellation)).stream())
                .toList();
    }

    private List<TableName> tables(TrinoCatalog catalog, Consumer<String> notes, Cancellation cancellation) {
        List<TableName> tables = new ArrayList<>();
        try {
            catalog.tables(cancellation)
                    .forEach((schema, table) -> tables.add(name(new Schema(catalog, schema), table, cancellation)));
        } catch (WeftException e) {
            rethrowUnlessPartial(e);
            for (String schema : catalog.schemas(cancellation)) {
                tables.addAll(orNote(
                        "schema " + catalog.name() + "." + schema,
                        notes,
                        () -> tables(new Schema(catalog, schema), cancellation)));
            }
        }
        return tables;
    }

    private List<TableName> tables(Schema schema, Cancellation cancellation) {
        return schema.catalog().tables(schema.name(), cancellation).stream()
                .map(table -> name(schema, table, cancellation))
                .toList();
    }

    private static List<TableName> orNote(String part, Consumer<String> notes, Supplier<List<TableName>> listing) {
        try {
            return listing.get();
        } catch (WeftException e) {
            rethrowUnlessPartial(e);
            notes.accept("The " + part + " is left out. " + e.getMessage());
            return List.of();
        }
    }

    /** Throws a failure that is not about one catalog, schema or table. */
    static void rethrowUnlessPartial(WeftException failure) {
        if (failure.code() != ErrorCode.SOURCE_FAILED && failure.code() != ErrorCode.UNKNOWN_TABLE) {
            throw failure;
        }
    }

    private TableName name(Schema schema, String table, Cancellation cancellation) {
        String shown = catalogName.isEmpty() ? schema.catalog().name() + "." + schema.name() : schema.name();
        return new TableName(config.name(), shown.equals(defaultSchema(cancellation)) ? "" : shown, table);
    }

    Schema schemaOf(TableName table, Cancellation cancellation) {
        String shown = table.schema().isEmpty() ? defaultSchema(cancellation) : table.schema();
        if (!catalogName.isEmpty()) {
            return new Schema(catalog(catalogName, cancellation), shown);
        }
        String[] parts = shown.split("\\.", 2);
        return new Schema(catalog(parts[0], cancellation), parts[parts.length - 1]);
    }

    private TrinoCatalog catalog(String name, Cancellation cancellation) {
        if (!catalogs.containsKey(name)) {
            catalogs = TrinoCatalog.all(connection, cancellation);
        }
        TrinoCatalog catalog = catalogs.get(name);
        if (catalog == null) {
            throw missing("catalog", name, List.copyOf(catalogs.keySet()));
        }
        return catalog;
    }

    private WeftException missing(String kind, String name, List<String> known) {
        WeftException failure =
                SourceFailures.unreachable(config, "there is no " + kind + " " + name + " for this user", null);
        return new WeftException(failure.code(), failure.getMessage() + Suggestion.didYouMean(name, known));
    }
}
