package dev.weft.adapters.jdbc;

import com.google.common.base.Suppliers;
import com.google.common.collect.MapMaker;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Detached;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.FilteredScan;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.Pushdown;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.source.TableVersion;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** The tables and views that a JDBC URL leads to. */
final class JdbcSource implements Source {
    private final SourceConfig config;
    private final ConnectionPool<JdbcConnection> connections;
    private final Supplier<String> defaultSchema =
            Suppliers.memoize(() -> ask(new Cancellation(), Metadata::defaultSchema));

    /** How each schema that was given out is stored, for as long as a plan still has that schema. */
    private final Map<TableSchema, JdbcTable> stored = new MapMaker().weakKeys().makeMap();

    JdbcSource(SourceConfig config) {
        this.config = config;
        this.connections = new ConnectionPool<>(config, () -> new JdbcConnection(config));
    }

    private <T> T ask(Cancellation cancellation, JdbcConnection.Work<Metadata, T> question) {
        // JDBC has no way to cancel such a question, so only the wait for it ends.
        return new Detached<>(() -> connections.use(
                        cancellation, connection -> connection.run(open -> question.run(new Metadata(config, open)))))
                .await(cancellation);
    }

    @Override
    public void check() {
        ask(new Cancellation(), Metadata::defaultSchema);
    }

    @Override
    public boolean declaresTypes() {
        return true;
    }

    @Override
    public String defaultSchema() {
        return defaultSchema.get();
    }

    @Override
    public List<TableName> tables(Cancellation cancellation) {
        return ask(cancellation, Metadata::tables).stream()
                .filter(table -> config.selection().showsTable(table, defaultSchema()))
                .sorted()
                .toList();
    }

    @Override
    public TableSchema describe(TableName table, Cancellation cancellation) {
        return ask(cancellation, metadata -> {
            JdbcTable storage = metadata.storage(table);
            TableSchema schema = metadata.describe(
                            table,
                            storage.columns().stream().map(JdbcColumn::column).toList())
                    .restrictedTo(config.selection(), metadata.defaultSchema());
            stored.put(schema, storage);
            return schema;
        });
    }

    /** No SQL that every database takes can prove a table unchanged. */
    @Override
    public TableVersion version(TableName table, Cancellation cancellation) {
        return TableVersion.UNKNOWN;
    }

    @Override
    public Pushdown push(RelNode plan) {
        return FilteredScan.of(plan).map(this::push).orElse(Pushdown.REFUSED);
    }

    private Pushdown push(FilteredScan scan) {
        JdbcTable table = Objects.requireNonNull(stored.get(scan.table()));
        List<SqlCondition> sent = new ArrayList<>();
        int room = SqlCondition.MOST_PARAMETERS;
        for (RexNode wanted : scan.conditions()) {
            Optional<SqlCondition> condition = SqlCondition.of(wanted, table);
            if (condition.isPresent() && condition.get().parameters().size() <= room) {
                sent.add(condition.get());
                room -= condition.get().parameters().size();
            }
        }
        if (sent.isEmpty() && !scan.conditions().isEmpty()) {
            return Pushdown.REFUSED;
        }
        Fragment fragment = new JdbcFragment(
                connections,
                scan.table().name(),
                table,
                scan.outputs().stream()
                        .map(output -> table.columns().get(output.getIndex()))
                        .toList(),
                sent.isEmpty() ? Optional.empty() : Optional.of(SqlCondition.joined(sent, "AND")));
        return Pushdown.of(
                fragment,
                sent.size() == scan.conditions().size() && sent.stream().allMatch(SqlCondition::exact));
    }

    @Override
    public void close() {
        connections.close();
    }
}
