package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaCache;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import dev.weft.adapters.write.Writable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** The tables and views of one database file. */
final class SqliteSource implements Source, Writable {
    private final SourceConfig config;
    private final DatabaseFile file;
    private final SchemaCache<TableShape> shapes;

    SqliteSource(SourceConfig config) {
        this.config = config;
        this.file = new DatabaseFile(config);
        this.shapes = new SchemaCache<>(config, TableShape.class);
    }

    @Override
    public void check() {
        tables(new Cancellation());
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        return file.read(cancellation, connection -> new DeclaredSchema(connection).tables()).stream()
                .map(name -> TableName.of(config.name(), name))
                .filter(table -> config.selection().showsTable(table, ""))
                .toList();
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        return shape(table, cancellation).schema(table);
    }

    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        return file.version();
    }

    @Override
    public Pushdown push(RelNode plan) {
        return SourceTable.beneath(plan)
                .map(table -> push(plan, table.schema().name()))
                .orElse(Pushdown.REFUSED);
    }

    private Pushdown push(RelNode plan, TableName table) {
        TableShape shape = shapes.latest(table);
        return SqliteSelect.of(plan, shape)
                .map(select -> Pushdown.of(new Query(table, select), select.exact()))
                .orElse(Pushdown.REFUSED);
    }

    @Override
    public Writer writer() {
        return new SqliteWriter(file);
    }

    @Override
    public void close() {}

    private TableShape shape(TableName table, Cancellation cancellation) {
        return shapes.get(
                table,
                file.version(),
                () -> file.read(
                        cancellation, connection -> new TableSurvey(connection, table, config.selection()).run()));
    }

    private final class Query implements Fragment {
        private final TableName table;
        private final SqliteSelect select;

        Query(TableName table, SqliteSelect select) {
            this.table = table;
            this.select = select;
        }

        @Override
        public String request() {
            return select.sql();
        }

        @Override
        public void fetch(RowSink sink, Cancellation cancellation) {
            // A value of a new kind that the filter leaves out would otherwise go unnoticed.
            List<StoredColumn> current = shape(table, cancellation).columns();
            if (!current.containsAll(select.reliedOn())) {
                throw new SchemaChange(table);
            }
            file.read(cancellation, connection -> copy(connection, sink));
        }

        private long copy(Connection connection, RowSink sink) throws SQLException {
            List<InferredType> types = select.outputs().stream()
                    .map(output -> InferredType.of(output.column()))
                    .toList();
            long rows = 0;
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery(select.sql())) {
                for (; row.next(); rows++) {
                    for (int i = 0; i < types.size(); i++) {
                        sink.put(i, StoredColumn.read(types.get(i), StoredColumn.stored(row, i)));
                    }
                    sink.endRow();
                }
            } catch (InferredType.Outgrown e) {
                shapes.forget(table);
                throw new SchemaChange(table);
            }
            return rows;
        }
    }
}
