package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** One query, fetched with {@code COPY}. */
final class CopyFragment implements Fragment {
    private static final Pattern PLANNED_ROWS = Pattern.compile(" rows=(\\d+) width=\\d+\\)$");

    private final Connections connections;
    private final String query;
    private final List<Field> fields;
    private final String source;
    private final Function<Cancellation, WeftException> outgrown;

    /** {@code outgrown} is told when a numeric has more digits than its planned type, and gives the failure. */
    CopyFragment(
            Connections connections,
            String query,
            List<Field> fields,
            String source,
            Function<Cancellation, WeftException> outgrown) {
        this.connections = connections;
        this.query = query;
        this.fields = fields;
        this.source = source;
        this.outgrown = outgrown;
    }

    @Override
    public String request() {
        return query;
    }

    @Override
    public OptionalDouble estimateRows(Cancellation cancellation) {
        return OptionalDouble.of(connections.use(cancellation, this::plannedRows));
    }

    private double plannedRows(Connection connection) throws SQLException {
        Matcher rows = PLANNED_ROWS.matcher(Statements.firstValue(connection, "EXPLAIN " + query));
        return rows.find() ? Double.parseDouble(rows.group(1)) : 1;
    }

    @Override
    public boolean mayOutgrowTypes() {
        return fields.stream()
                .map(Field::type)
                .anyMatch(type -> (type.element() == null ? type : type.elementType()).trimmed());
    }

    @Override
    public void fetch(RowSink sink, Cancellation cancellation) {
        try {
            connections.use(cancellation, connection -> copy(connection, query, sink));
        } catch (CopyDecoder.Outgrown e) {
            throw outgrown.apply(cancellation);
        }
    }

    private long copy(Connection connection, String sql, RowSink sink) throws SQLException {
        CopyOut copy = connection
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyOut("COPY (" + sql + ") TO STDOUT (FORMAT binary)");
        CopyDecoder decoder = new CopyDecoder(fields, source);
        for (byte[] message = copy.readFromCopy(); message != null; message = copy.readFromCopy()) {
            decoder.decode(message, sink);
        }
        return copy.getHandledRowCount();
    }
}
