package dev.weft.adapters.jdbc;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Some columns of one table, in the rows that meet a condition. */
record JdbcFragment(
        ConnectionPool<JdbcConnection> connections,
        TableName name,
        JdbcTable table,
        List<JdbcColumn> columns,
        Optional<SqlCondition> condition)
        implements Fragment {
    @Override
    public String request() {
        return sql() + (parameters().isEmpty() ? "" : " with " + parameters());
    }

    private String sql() {
        return "SELECT "
                + (columns.isEmpty() ? "1" : columns.stream().map(table::sql).collect(Collectors.joining(", ")))
                + " FROM " + table.sql()
                + condition.map(where -> " WHERE " + where.sql()).orElse("");
    }

    private List<Object> parameters() {
        return condition.map(SqlCondition::parameters).orElse(List.of());
    }

    @Override
    public void fetch(RowSink sink, Cancellation cancellation) {
        connections.use(
                cancellation,
                connection -> connection.query(sql(), parameters(), rows -> {
                    long count = 0;
                    for (; rows.next(); count++) {
                        cancellation.check();
                        for (int i = 0; i < columns.size(); i++) {
                            sink.put(i, value(rows, i));
                        }
                        sink.endRow();
                    }
                    return count;
                }));
    }

    private @Nullable Object value(ResultSet row, int index) throws SQLException {
        Column column = columns.get(index).column();
        try {
            return columns.get(index).read(row, index + 1);
        } catch (ArithmeticException | NumberFormatException | DateTimeException e) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE,
                    "The driver says that " + name + "." + column.name() + " is a " + column.type()
                            + ", but a value is not: " + e.getMessage()
                            + ". Read it through a view in the database that casts it.");
        }
    }
}
