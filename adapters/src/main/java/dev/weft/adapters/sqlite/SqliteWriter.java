package dev.weft.adapters.sqlite;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.SchemaChange;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.write.Cell;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.RowSearch;
import dev.weft.adapters.write.RowUpdate;
import dev.weft.adapters.write.StoreWriter;
import dev.weft.adapters.write.WriteFailures;
import dev.weft.adapters.write.WriteReport;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes the file's write lock, finds the rows in one pass over each table, and updates them by their address. */
final class SqliteWriter implements StoreWriter {
    private final DatabaseFile file;
    private final Map<String, List<String>> addresses = new HashMap<>();

    /** Some columns of a row, just as they are stored. */
    private record StoredRow(Map<String, @Nullable Object> values) {}

    SqliteWriter(DatabaseFile file) {
        this.file = file;
    }

    @Override
    public Optional<String> refusal(RowUpdate update, Cancellation cancellation) {
        List<String> address = addresses.computeIfAbsent(
                update.table().name().table(),
                table -> file.read(cancellation, connection -> new DeclaredSchema(connection).address(table)));
        return address.isEmpty()
                ? Optional.of("it is in a view or a virtual table; correct the table behind it")
                : Optional.empty();
    }

    @Override
    public String statement(RowUpdate update) {
        return "UPDATE " + Dialect.quote(update.table().name().table()) + " SET "
                + update.cells().stream()
                        .map(cell -> Dialect.quote(cell.column()) + " = " + literal(cell.to()))
                        .collect(joining(", "))
                + " WHERE "
                + update.expected().stream()
                        .map(cell -> Dialect.quote(cell.name()) + " IS " + literal(cell))
                        .collect(joining(" AND "));
    }

    @Override
    public void write(List<RowUpdate> updates, WriteReport report, Runnable beforeCommit, Cancellation cancellation) {
        file.write(cancellation, connection -> {
            for (RowSearch<StoredRow> search : RowSearch.<StoredRow>of(updates)) {
                List<String> address = new DeclaredSchema(connection)
                        .address(search.table().name().table());
                find(connection, search, address);
                for (RowUpdate update : search.updates()) {
                    Optional<StoredRow> row = search.only(update, report);
                    if (row.isPresent() && !write(connection, update, address, row.get(), cancellation)) {
                        report.skipFor(update, 0);
                    }
                }
            }
            beforeCommit.run();
            return true;
        });
    }

    private static void find(Connection connection, RowSearch<StoredRow> search, List<String> address)
            throws SQLException {
        List<InferredType> types =
                search.columns().stream().map(InferredType::of).toList();
        List<String> names = Stream.concat(search.columns().stream().map(Column::name), address.stream())
                .toList();
        Map<String, @Nullable Object> values = new HashMap<>();
        RowSink sink = search.sink(number -> new StoredRow(new HashMap<>(values)));
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT " + quoted(names, "", ", ") + " FROM "
                        + Dialect.quote(search.table().name().table()))) {
            while (row.next()) {
                for (int i = 0; i < names.size(); i++) {
                    values.put(names.get(i), StoredColumn.stored(row, i));
                }
                for (int i = 0; i < types.size(); i++) {
                    sink.put(i, StoredColumn.read(types.get(i), values.get(names.get(i))));
                }
                sink.endRow();
            }
        } catch (InferredType.Outgrown e) {
            throw new SchemaChange(search.table().name());
        }
    }

    /** False if a trigger has changed the row since it was found. */
    private static boolean write(
            Connection connection, RowUpdate update, List<String> address, StoredRow row, Cancellation cancellation) {
        List<String> changed = update.cells().stream().map(CellUpdate::column).toList();
        List<String> tested = Stream.concat(address.stream(), changed.stream()).toList();
        List<@Nullable Object> values = new ArrayList<>();
        update.cells().forEach(cell -> values.add(stored(cell, row.values().get(cell.column()))));
        tested.forEach(name -> values.add(row.values().get(name)));
        // A table may declare that a conflict deletes the other row.
        String sql = "UPDATE OR ABORT " + Dialect.quote(update.table().name().table()) + " SET "
                + quoted(changed, " = ?", ", ") + " WHERE " + quoted(tested, " IS ?", " AND ") + " RETURNING "
                + quoted(changed, "", ", ");
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            boolean found = false;
            try (ResultSet kept = statement.executeQuery()) {
                while (kept.next()) {
                    found = true;
                    for (int i = 0; i < changed.size(); i++) {
                        requireKept(update.cells().get(i), StoredColumn.stored(kept, i));
                    }
                }
            }
            return found;
        } catch (SQLException e) {
            cancellation.check();
            throw WriteFailures.refused(update, DatabaseFile.reason(e), WriteFailures.ROLLED_BACK, e);
        }
    }

    /** A column's affinity makes 1234 of '01234'. */
    private static void requireKept(CellUpdate cell, @Nullable Object stored) {
        try {
            if (!cell.to().is(StoredColumn.read(InferredType.of(cell.to().column()), stored))) {
                throw WriteFailures.altered(cell);
            }
        } catch (InferredType.Outgrown e) {
            throw WriteFailures.altered(cell);
        }
    }

    /** The new value, stored as the old one was. */
    private static @Nullable Object stored(CellUpdate cell, @Nullable Object old) {
        Cell to = cell.to();
        String text = to.text();
        if (text == null || !(old instanceof String spelt)) {
            return stored(to);
        } else if (to.value() instanceof Instant || to.value() instanceof LocalDateTime) {
            String moment = to.value() instanceof Instant ? text + ":00" : text;
            return spelt.contains("T") ? moment.replace(' ', 'T') : moment;
        }
        return to.value() instanceof Boolean || cell.from().number().isPresent() ? text : stored(to);
    }

    private static @Nullable Object stored(Cell cell) {
        Optional<BigDecimal> number = cell.isText() ? Optional.empty() : cell.number();
        if (cell.value() instanceof Boolean flag) {
            return flag ? 1L : 0L;
        } else if (cell.value() instanceof Double || cell.value() instanceof byte[]) {
            return cell.value();
        } else if (number.isEmpty()) {
            return cell.text();
        } else if (number.get().compareTo(BigDecimal.valueOf(number.get().longValue())) == 0) {
            return number.get().longValue();
        }
        return number.get().doubleValue();
    }

    private static String literal(Cell cell) {
        Object value = stored(cell);
        if (value instanceof byte[] bytes) {
            return "x'" + HexFormat.of().formatHex(bytes) + "'";
        }
        return value instanceof String text ? Dialect.quoteText(text) : value == null ? "NULL" : value.toString();
    }

    private static String quoted(List<String> names, String suffix, String between) {
        return names.stream().map(name -> Dialect.quote(name) + suffix).collect(joining(between));
    }
}
