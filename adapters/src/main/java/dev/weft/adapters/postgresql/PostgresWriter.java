package dev.weft.adapters.postgresql;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.StoreWriter;
import dev.weft.adapters.write.WriteFailures;
import dev.weft.adapters.write.WriteReport;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Types;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Each row is one {@code UPDATE} whose condition is the check. The server tests it again on a row that another
 * transaction changes meanwhile, so nothing comes between the check and the write.
 */
final class PostgresWriter implements StoreWriter {
    private final SourceConfig config;
    private final Connections reading;
    private final Function<TableSchema, StoredTable> stored;
    private final Map<String, Boolean> isTable = new HashMap<>();

    PostgresWriter(SourceConfig config, Connections reading, Function<TableSchema, StoredTable> stored) {
        this.config = config;
        this.reading = reading;
        this.stored = stored;
    }

    @Override
    public Optional<String> refusal(RowUpdate update, Cancellation cancellation) {
        boolean plain = isTable.computeIfAbsent(
                stored.apply(update.table()).sql(),
                table -> reading.use(cancellation, connection -> new SystemCatalog(connection).isTable(table)));
        return plain
                ? Optional.empty()
                : Optional.of("it is in a view or a foreign table; correct the table behind it");
    }

    @Override
    public String statement(RowUpdate update) {
        return sql(update, Dialect::quoteText);
    }

    @Override
    public void write(List<RowUpdate> updates, WriteReport report, Runnable beforeCommit, Cancellation cancellation) {
        try (Connections writing = Connections.forWriting(config)) {
            writing.use(cancellation, connection -> {
                connection.setAutoCommit(false);
                Object current = config.name();
                try {
                    for (RowUpdate update : updates) {
                        current = update;
                        write(connection, update, report);
                    }
                    current = "to " + config.name();
                    Statements.run(connection, "SET CONSTRAINTS ALL IMMEDIATE");
                } catch (SQLException e) {
                    cancellation.check();
                    throw WriteFailures.refused(current, PostgresFailures.detail(e), WriteFailures.ROLLED_BACK, e);
                }
                beforeCommit.run();
                connection.commit();
                return true;
            });
        }
    }

    private void write(Connection connection, RowUpdate update, WriteReport report) throws SQLException {
        List<String> values = new ArrayList<>();
        UnaryOperator<String> parameter = text -> {
            values.add(text);
            return "?";
        };
        String sql = sql(update, parameter) + " RETURNING "
                + update.cells().stream()
                        .map(cell -> holds(update, cell.to(), parameter))
                        .collect(joining(", "));
        Savepoint before = connection.setSavepoint();
        long rows = 0;
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                // With no type stated, the server reads each as its column's.
                statement.setObject(i + 1, values.get(i), Types.OTHER);
            }
            try (ResultSet kept = statement.executeQuery()) {
                for (; kept.next(); rows++) {
                    for (int i = 0; i < update.cells().size(); i++) {
                        if (!kept.getBoolean(i + 1)) {
                            throw WriteFailures.altered(update.cells().get(i));
                        }
                    }
                }
            }
        }
        if (rows != 1) {
            connection.rollback(before);
            report.skipFor(update, rows);
        }
        connection.releaseSavepoint(before);
    }

    private String sql(RowUpdate update, UnaryOperator<String> value) {
        String assignments = update.cells().stream()
                .map(cell -> {
                    String text = cell.to().text();
                    return Dialect.quote(cell.column()) + " = " + (text == null ? "NULL" : value.apply(text));
                })
                .collect(joining(", "));
        List<String> conditions = new ArrayList<>();
        for (Cell cell : update.expected()) {
            String text = cell.text();
            if (text != null
                    && update.table().primaryKey().contains(cell.name())
                    && !cast(update, cell).isEmpty()) {
                // The key's index serves only the column's own equality.
                conditions.add(Dialect.quote(cell.name()) + " = " + value.apply(text));
            }
            conditions.add(holds(update, cell, value));
        }
        return "UPDATE " + stored.apply(update.table()).sql() + " SET " + assignments + " WHERE "
                + String.join(" AND ", conditions);
    }

    /** Compares the column as Weft reads it, so that a collation which ignores case does not count. */
    private String holds(RowUpdate update, Cell cell, UnaryOperator<String> value) {
        String text = cell.text();
        return Dialect.quote(cell.name())
                + cast(update, cell)
                + (text == null ? " IS NULL" : " = " + value.apply(text));
    }

    private String cast(RowUpdate update, Cell cell) {
        DataType type = cell.column().type();
        if (type.equals(DataType.JSON) || type.equals(DataType.arrayOf(DataType.JSON))) {
            return type.equals(DataType.JSON) ? "::jsonb" : "::jsonb[]";
        }
        return stored.apply(update.table())
                .columns()
                .get(update.table().columnNames().indexOf(cell.name()))
                .cast();
    }
}
