package dev.weft.adapters.mysql;

import com.google.common.base.Suppliers;
import com.google.common.base.Utf8;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** The tables and views of the database that the URL names, or else of all databases, each as a schema. */
final class MySqlSource implements Source {
    private final SourceConfig config;
    private final String database;
    private final ConnectionPool<MySqlConnection> connections;
    private final Supplier<Server> server = Suppliers.memoize(this::askServer);

    /** How each schema that was given out is stored, for as long as a plan still has that schema. */
    private final Map<TableSchema, StoredTable> stored =
            new MapMaker().weakKeys().makeMap();

    private record Server(boolean isMariaDb, long longestStatement) {}

    MySqlSource(SourceConfig config) {
        MySqlUrl url = MySqlUrl.of(config);
        this.config = config;
        this.database = url.database();
        this.connections = new ConnectionPool<>(config, () -> MySqlConnection.open(config, url));
    }

    private Server askServer() {
        List<String> facts = connections
                .use(new Cancellation(), connection -> connection.texts("SELECT VERSION(), @@max_allowed_packet"))
                .get(0);
        return new Server(facts.get(0).contains("MariaDB"), Long.parseLong(facts.get(1)));
    }

    @Override
    public void check() {
        askServer();
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public String defaultSchema() {
        return database;
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        return connections.use(cancellation, connection -> CatalogEntry.tables(connection, database)).stream()
                .flatMap(table -> name(table.get(0), table.get(1)).stream())
                .filter(table -> config.selection().showsTable(table, database))
                .sorted()
                .toList();
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        boolean isMariaDb = server.get().isMariaDb();
        return connections.use(cancellation, connection -> {
            StoredTable storage = storage(connection, table, isMariaDb);
            TableSchema schema = catalog(connection, table)
                    .schema(
                            table,
                            storage.columns().stream().map(StoredColumn::column).toList(),
                            this::name)
                    .restrictedTo(config.selection(), database);
            stored.put(schema, storage);
            return schema;
        });
    }

    private StoredTable storage(MySqlConnection connection, TableName table, boolean isMariaDb) {
        CatalogEntry catalog = catalog(connection, table);
        List<StoredColumn.Declared> columns = catalog.columns(isMariaDb);
        if (columns.isEmpty()) {
            throw new WeftException(
                    ErrorCode.UNKNOWN_TABLE,
                    "There is no table " + table + " any more, or it is a view that is broken or writes.");
        }
        return new StoredTable(
                Quoting.name(catalog.database()) + "." + Quoting.name(table.table()),
                columns.stream()
                        .filter(column -> config.selection().showsColumn(table, database, column.name()))
                        .map(StoredColumn::of)
                        .toList());
    }

    @Override
    public Map<String, Double> distinctValues(TableSchema table, Cancellation cancellation) {
        Map<String, Double> stated = connections.use(
                cancellation, connection -> catalog(connection, table.name()).distinctValues());
        return Maps.filterValues(stated, count -> count > 0);
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        boolean isMariaDb = server.get().isMariaDb();
        return connections.use(
                cancellation,
                connection -> storage(connection, table, isMariaDb).version(connection));
    }

    @Override
    public Pushdown push(RelNode plan) {
        try {
            ColumnOrigins origins = new ColumnOrigins(schema -> Objects.requireNonNull(stored.get(schema)));
            String query = SqlWriter.write(plan, new MySqlDialect(origins));
            return Utf8.encodedLength(query) + 1 < server.get().longestStatement()
                    ? new Pushdown.Exact(new MySqlFragment(connections, query, plan.getRowType(), config.name()))
                    : Pushdown.REFUSED;
        } catch (Untranslatable e) {
            return Pushdown.REFUSED;
        }
    }

    private Optional<TableName> name(String itsDatabase, String table) {
        return database.isEmpty() || database.equalsIgnoreCase(itsDatabase)
                ? Optional.of(new TableName(config.name(), database.isEmpty() ? itsDatabase : "", table))
                : Optional.empty();
    }

    private CatalogEntry catalog(MySqlConnection connection, TableName table) {
        return new CatalogEntry(connection, table.schema().isEmpty() ? database : table.schema(), table.table());
    }

    @Override
    public void close() {
        connections.close();
    }
}
