package dev.weft.adapters.trino;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.MapMaker;
import com.google.common.collect.Maps;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.plan.RangeJoins;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.ConnectionLimit;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.trino.catalog.Checksum;
import dev.weft.adapters.trino.catalog.Prefilters;
import dev.weft.adapters.trino.catalog.TrinoCatalog;
import dev.weft.adapters.trino.catalog.TrinoCatalog.Statistics;
import dev.weft.adapters.trino.catalog.TrinoColumn;
import dev.weft.adapters.trino.catalog.TrinoTable;
import dev.weft.adapters.trino.client.TrinoConnection;
import dev.weft.adapters.trino.client.TrinoUrl;
import dev.weft.adapters.trino.sql.TrinoSql;
import dev.weft.adapters.type.Types;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;

/** The tables and views that a cluster's catalogs reach. */
final class TrinoSource implements Source {
    private final SourceConfig config;
    private final TrinoConnection connection;
    private final ConnectionLimit limit;
    private final Namespace namespace;
    private volatile List<String> notes = List.of();

    /** What lies behind each schema that was given out, for as long as a plan still has that schema. */
    private final Map<TableSchema, Described> described =
            new MapMaker().weakKeys().makeMap();

    /** No answer depends on these, and each costs a query. */
    private final Cache<String, Remarks> remarks =
            CacheBuilder.newBuilder().expireAfterWrite(Duration.ofMinutes(1)).build();

    private record Remarks(String comment, Statistics statistics) {}

    private record Described(TrinoTable table, Statistics statistics) {}

    TrinoSource(SourceConfig config) {
        this.config = config;
        this.connection = TrinoConnection.toSource(config);
        this.limit = new ConnectionLimit(config);
        this.namespace = new Namespace(config, connection);
    }

    TrinoUrl url() {
        return connection.url();
    }

    @Override
    public void check() {
        namespace.check(new Cancellation());
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public String defaultSchema() {
        return namespace.defaultSchema(new Cancellation());
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        List<String> leftOut = new ArrayList<>();
        List<TableName> tables = namespace.tables(leftOut::add, cancellation);
        notes = List.copyOf(leftOut);
        return tables.stream()
                .filter(table -> config.selection().showsTable(table, defaultSchema()))
                .sorted()
                .toList();
    }

    @Override
    public List<String> notes() {
        return notes;
    }

    @Override
    public TableSchema describe(TableName name, Cancellation cancellation) {
        TrinoCatalog catalog = namespace.schemaOf(name, cancellation).catalog();
        TrinoTable table = shown(name, cancellation);
        Remarks known = remarks.getIfPresent(table.sql());
        if (known == null) {
            known = new Remarks(
                    ifKnown(() -> catalog.comment(table, cancellation), ""),
                    ifKnown(() -> catalog.statistics(table, cancellation), Statistics.NONE));
            remarks.put(table.sql(), known);
        }
        TableSchema schema = new TableSchema(
                name,
                table.columns().stream().map(TrinoColumn::column).toList(),
                List.of(),
                List.of(),
                known.comment(),
                known.statistics().rows(),
                List.of());
        described.put(schema, new Described(table, known.statistics()));
        return schema;
    }

    private TrinoTable shown(TableName name, Cancellation cancellation) {
        Namespace.Schema place = namespace.schemaOf(name, cancellation);
        TrinoTable whole = place.catalog()
                .table(place.name(), name.table(), cancellation)
                .orElseThrow(
                        () -> new WeftException(ErrorCode.UNKNOWN_TABLE, "There is no table " + name + " any more."));
        return whole.withColumns(whole.columns().stream()
                .filter(each -> config.selection()
                        .showsColumn(name, defaultSchema(), each.column().name()))
                .toList());
    }

    /** A user who may read some columns only is refused statistics, and a table can be read without them. */
    private static <T> T ifKnown(Supplier<T> question, T otherwise) {
        try {
            return question.get();
        } catch (WeftException e) {
            Namespace.rethrowUnlessPartial(e);
            return otherwise;
        }
    }

    @Override
    public Map<String, Double> distinctValues(TableSchema table, Cancellation cancellation) {
        Described known = described.get(table);
        return known == null
                ? Map.of()
                : Maps.filterKeys(known.statistics().distinctValues(), table.columnNames()::contains);
    }

    /** A table that cannot be read whole may still be read in parts, such as one that demands a filter on its partitions. */
    @Override
    public TableVersion version(TableName name, Cancellation cancellation) {
        TrinoTable table = shown(name, cancellation);
        limit.acquire(cancellation);
        try {
            return Checksum.of(table, connection, cancellation);
        } catch (WeftException e) {
            if (e.code() != ErrorCode.BAD_VALUE && e.code() != ErrorCode.LIMIT_EXCEEDED) {
                Namespace.rethrowUnlessPartial(e);
            }
            return TableVersion.UNKNOWN;
        } finally {
            limit.release();
        }
    }

    @Override
    public Pushdown push(RelNode plan) {
        if (RangeJoins.occurIn(plan, side -> true)) {
            return Pushdown.REFUSED;
        }
        try {
            Prefilters prefilters = new Prefilters(plan);
            String select = TrinoSql.select(
                    prefilters.plan(), (leaf, alias) -> prefilters.relation(leaf, scannedBy(leaf), alias));
            return exact(plan, TrinoSql.statement(select, List.of()));
        } catch (Untranslatable e) {
            return FilteredScan.of(plan)
                    .filter(scan -> scan.conditions().isEmpty())
                    .map(scan -> exact(plan, columnsOf(scan)))
                    .orElse(Pushdown.REFUSED);
        }
    }

    /** Any column can be fetched, also one such as an interval that the dialect will not compute with. */
    private String columnsOf(FilteredScan scan) {
        Dialect.Relation table = scannedBy(scan.scan()).relation("t");
        List<String> columns = scan.outputs().stream()
                .map(output -> table.columns().get(output.getIndex()))
                .toList();
        return "SELECT " + (columns.isEmpty() ? "1" : String.join(", ", columns)) + " FROM " + table.from();
    }

    private Pushdown exact(RelNode plan, String sql) {
        return new Pushdown.Exact(new Query(sql, Types.fieldTypes(plan.getRowType())));
    }

    private TrinoTable scannedBy(RelNode leaf) {
        SourceTable scanned = SourceTable.of(leaf).orElseThrow(() -> new Untranslatable("rows from elsewhere"));
        return requireNonNull(described.get(scanned.schema())).table();
    }

    @Override
    public void close() {
        connection.close();
    }

    private final class Query implements Fragment {
        private final String sql;
        private final List<DataType> types;

        Query(String sql, List<DataType> types) {
            this.sql = sql;
            this.types = types;
        }

        @Override
        public String request() {
            return sql;
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            limit.acquire(cancellation);
            try {
                connection.fetch(sql, types, sink, cancellation);
            } finally {
                limit.release();
            }
        }
    }
}
