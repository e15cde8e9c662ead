package dev.weft.adapters.postgresql;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Suppliers;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.postgresql.SystemCatalog.Database;
import dev.weft.adapters.postgresql.SystemCatalog.Declaration;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.SqlWriter;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.write.Writable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;

/** The tables and views of one database. */
final class PostgresSource implements Source, Writable {
    private final SourceConfig config;
    private final Connections connections;
    private final NumericWidths widths;
    private final Versions versions;
    private final Supplier<Database> database;

    /** How each schema that was given out is stored, for as long as a plan still has that schema. */
    private final Map<TableSchema, StoredTable> stored =
            new MapMaker().weakKeys().makeMap();

    PostgresSource(SourceConfig config) {
        this.config = config;
        this.connections = new Connections(config);
        this.widths = new NumericWidths(config, connections);
        this.versions = new Versions(config, connections);
        this.database = Suppliers.memoize(
                () -> connections.use(new Cancellation(), connection -> new SystemCatalog(connection).database()));
    }

    @Override
    public void check() {
        connections.use(new Cancellation(), connection -> new SystemCatalog(connection).database());
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public String defaultSchema() {
        return database.get().defaultSchema();
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        return connections.use(cancellation, connection -> new SystemCatalog(connection).tables()).stream()
                .map(table -> name(table.get(0), table.get(1)))
                .filter(table -> config.selection().showsTable(table, defaultSchema()))
                .sorted()
                .toList();
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        String sql = sql(table);
        Declaration declared = connections
                .use(cancellation, connection -> new SystemCatalog(connection).declaration(sql))
                .orElseThrow(
                        () -> new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no table " + table + " any more."));
        List<StoredColumn> columns = widths.settle(
                table,
                sql,
                declared.columns().stream()
                        .filter(column -> config.selection().showsColumn(table, defaultSchema(), column.name()))
                        .toList(),
                cancellation);
        List<ForeignKey> foreignKeys = declared.references().stream()
                .map(key -> new ForeignKey(key.columns(), name(key.schema(), key.table()), key.targetColumns()))
                .toList();
        TableSchema schema = new TableSchema(
                        table,
                        columns.stream().map(StoredColumn::column).toList(),
                        declared.primaryKey(),
                        foreignKeys,
                        declared.comment(),
                        declared.rows() > 0 ? OptionalLong.of(declared.rows()) : OptionalLong.empty(),
                        List.of())
                .restrictedTo(config.selection(), defaultSchema());
        stored.put(schema, new StoredTable(sql, declared.pages(), columns));
        return schema;
    }

    @Override
    public Map<String, Double> distinctValues(TableSchema table, Cancellation cancellation) {
        String schema = schemaOf(table.name());
        double rows = table.rowEstimate().orElse(1);
        Map<String, Double> stated = connections.use(
                cancellation,
                connection -> new SystemCatalog(connection)
                        .distinctValues(schema, table.name().table()));
        return Maps.transformValues(stated, distinct -> distinct < 0 ? Math.max(1, -distinct * rows) : distinct);
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        return versions.of(table, sql(table), cancellation);
    }

    @Override
    public Pushdown push(RelNode plan) {
        PostgresDialect dialect =
                new PostgresDialect(this::stored, database.get().unicode());
        try {
            String query = SqlWriter.write(plan, dialect);
            List<TableName> tables = dialect.tables();
            return new Pushdown.Exact(new CopyFragment(
                    connections,
                    query,
                    split(plan, plan),
                    Types.fields(plan.getRowType()),
                    config.name(),
                    cancellation -> outgrown(tables, cancellation)));
        } catch (Untranslatable e) {
            return Pushdown.REFUSED;
        }
    }

    /** A plan can be split if it takes each row of one large table by itself. */
    private Optional<SplitScan> split(RelNode plan, RelNode node) {
        List<RexNode> terms = node instanceof Project project
                ? project.getProjects()
                : node instanceof Filter filter ? List.of(filter.getCondition()) : null;
        if (terms != null) {
            return terms.stream().anyMatch(term -> RexOver.containsOver(term) || SubQuery.occursIn(term))
                    ? Optional.empty()
                    : split(plan, node.getInput(0));
        }
        return SourceTable.of(node)
                .map(scanned -> stored(scanned.schema()))
                .filter(table -> table.pages() >= SplitScan.LEAST_PAGES)
                .map(table -> new SplitScan(
                        table.pages(),
                        range -> SqlWriter.write(
                                plan,
                                new PostgresDialect(
                                        schema -> table.where(range),
                                        database.get().unicode()))));
    }

    private WeftException outgrown(List<TableName> tables, Cancellation cancellation) {
        for (TableName table : tables) {
            widths.remeasure(table);
            describe(table, cancellation);
        }
        return new WeftException(
                ErrorCode.SCHEMA_CHANGED,
                "A numeric column of "
                        + tables.stream().map(TableName::toString).collect(Collectors.joining(" or "))
                        + " has more digits than Weft had planned for. Run the query again.");
    }

    private StoredTable stored(TableSchema schema) {
        return requireNonNull(stored.get(schema));
    }

    private TableName name(String schema, String table) {
        return new TableName(config.name(), schema.equals(defaultSchema()) ? "" : schema, table);
    }

    private String schemaOf(TableName table) {
        return table.schema().isEmpty() ? defaultSchema() : table.schema();
    }

    private String sql(TableName table) {
        return Dialect.quote(schemaOf(table)) + "." + Dialect.quote(table.table());
    }

    @Override
    public Writer writer() {
        return new PostgresWriter(config, connections, this::stored);
    }

    @Override
    public void close() {
        connections.close();
    }
}
