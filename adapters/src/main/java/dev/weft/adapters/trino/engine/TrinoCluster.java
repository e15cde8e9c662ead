package dev.weft.adapters.trino.engine;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import dev.weft.adapters.cluster.Cluster;
import dev.weft.adapters.cluster.ClusterSession;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.trino.catalog.TrinoCatalog;
import dev.weft.adapters.trino.catalog.TrinoTable;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.trino.client.TrinoUrl;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Finds the tables of sources in a cluster's catalogs. */
public final class TrinoCluster implements Cluster {
    /** As a source's catalog, it keeps the source away from a catalog that only has the same name. */
    private static final String NO_CATALOG = "none";

    private final SourceConfig config;
    private final TrinoUrl url;
    private final Optional<SchemaName> scratch;
    private final Map<String, String> named;
    private final Function<Source, Optional<TrinoUrl>> trinoSources;
    private final Cancellation cancellation;
    private final Supplier<Map<String, TrinoCatalog>> catalogs;
    private final Map<String, List<TableName>> listings = new ConcurrentHashMap<>();
    private final Map<TableName, Supplier<Counterpart>> counterparts = new ConcurrentHashMap<>();

    /**
     * The cluster for one job.
     *
     * @param named the catalog of each source for which the user named one
     * @param trinoSources gives the URL of a source that is itself a Trino
     */
    public TrinoCluster(
            SourceConfig config,
            Optional<String> scratch,
            Map<String, String> named,
            Function<Source, Optional<TrinoUrl>> trinoSources,
            Cancellation cancellation) {
        this.config = config;
        this.url = new TrinoUrl(config.location(), config.password());
        if (!url.catalog().isEmpty()) {
            throw invalidArgument(
                    "An engine's URL ends after the port. Name a source's catalog with `catalog:` in weft.yaml, and a"
                            + " scratch schema with --scratch.");
        }
        this.scratch = scratch.map(SchemaName::scratch);
        this.named = named;
        this.trinoSources = trinoSources;
        this.cancellation = cancellation;
        this.catalogs = Suppliers.memoize(() -> {
            try (TrinoConnection connection = connect()) {
                return TrinoCatalog.all(connection, cancellation);
            }
        });
    }

    @Override
    public String name() {
        return "Trino";
    }

    @Override
    public boolean hasScratch() {
        return scratch.isPresent();
    }

    @Override
    public Optional<String> whyLocal(SourceTable table, Collection<String> columns) {
        TableName name = table.schema().name();
        if (home(table).isEmpty()) {
            return Optional.of("The source " + name.source() + " has no catalog on Trino");
        }
        return hasTwin(table)
                ? Optional.of("Trino cannot tell " + name + " from a table whose name differs only in case")
                : counterpart(table).whyLocal(columns);
    }

    @Override
    public ClusterSession newSession() {
        TrinoConnection connection = connect();
        return new TrinoSession(
                this, connection, scratch.map(schema -> new ScratchSchema(connection, schema)), cancellation);
    }

    private TrinoConnection connect() {
        return TrinoConnection.toEngine(config);
    }

    /** The table's catalog, with its schema unless that is the source's default one and no other is named for it. */
    private Optional<SchemaName> home(SourceTable table) {
        TableName name = table.schema().name();
        String source = name.source();
        String chosen = named.get(source);
        Optional<TrinoUrl> own = trinoSources.apply(table.source()).filter(url::isSameCluster);
        if (chosen == null && own.isPresent()) {
            String catalog = own.get().catalog();
            return Optional.of(
                    catalog.isEmpty() ? SchemaName.parse(name.schema()) : new SchemaName(catalog, name.schema()));
        }
        if (chosen == null) {
            return Optional.of(new SchemaName(source, name.schema()))
                    .filter(home ->
                            !home.catalog().equals("system") && catalogs.get().containsKey(home.catalog()));
        }
        if (chosen.equals(NO_CATALOG)) {
            return Optional.empty();
        }
        SchemaName home = SchemaName.parse(chosen);
        if (!catalogs.get().containsKey(home.catalog())) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    "weft.yaml names the catalog " + home.catalog() + " for the source " + source
                            + ", but Trino has none of that name."
                            + Suggestion.didYouMean(
                                    home.catalog(), catalogs.get().keySet()));
        }
        return Optional.of(name.schema().isEmpty() ? home : new SchemaName(home.catalog(), name.schema()));
    }

    /** Trino takes every name in lower case, and so would read the twin. */
    private boolean hasTwin(SourceTable table) {
        TableName name = table.schema().name();
        return !name.local().equals(name.local().toLowerCase(Locale.ROOT))
                && listings
                        .computeIfAbsent(name.source(), source -> table.source().tables(cancellation))
                        .stream()
                        .anyMatch(other -> !other.equals(name) && other.equalsIgnoreCase(name));
    }

    /** The same table on the cluster, for one whose source has a catalog. */
    Counterpart counterpart(SourceTable table) {
        return counterparts
                .computeIfAbsent(table.schema().name(), name -> Suppliers.memoize(() -> find(table)))
                .get();
    }

    private Counterpart find(SourceTable table) {
        SchemaName home = home(table).orElseThrow();
        TableName name = table.schema().name();
        String lower = name.table().toLowerCase(Locale.ROOT);
        try (TrinoConnection connection = connect()) {
            TrinoCatalog catalog = new TrinoCatalog(
                    connection,
                    home.catalog(),
                    requireNonNull(catalogs.get().get(home.catalog())).connector());
            Counterpart.showAllColumns(connection, catalog);
            String schema = schema(table, home, catalog).toLowerCase(Locale.ROOT);
            TrinoTable found = catalog.table(schema, lower, cancellation)
                    .orElseThrow(() -> Counterpart.differs(
                            name,
                            "Trino has no table " + home.catalog() + "." + schema + "." + lower
                                    + (lower.equals(name.table())
                                            ? ""
                                            : " (capitals need case-insensitive-name-matching in the catalog)")));
            return new Counterpart(
                    table,
                    catalog.connector().equals("mongodb") ? found.withObjectId() : found,
                    catalog,
                    trinoSources.apply(table.source()).isPresent());
        }
    }

    /** A folder has no schema's name, so it takes the only one that has the table. */
    private String schema(SourceTable table, SchemaName home, TrinoCatalog catalog) {
        TableName name = table.schema().name();
        for (String known : List.of(home.schema(), table.source().defaultSchema())) {
            if (!known.isEmpty()) {
                return known;
            }
        }
        List<String> schemas = catalog.tables(cancellation).entries().stream()
                .filter(entry -> entry.getValue().equalsIgnoreCase(name.table()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        if (schemas.size() > 1) {
            throw Counterpart.differs(name, "Trino has such a table in the schemas " + String.join(" and ", schemas));
        }
        return schemas.isEmpty() ? catalog.defaultSchema() : schemas.get(0);
    }
}
