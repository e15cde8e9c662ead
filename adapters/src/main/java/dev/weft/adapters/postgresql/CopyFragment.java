package dev.weft.adapters.postgresql;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;

/** One query, fetched with {@code COPY}. */
final class CopyFragment implements Fragment {
    private static final Pattern PLANNED_ROWS = Pattern.compile(" rows=(\\d+) width=\\d+\\)$");

    private static final double LEAST_SPLIT_ROWS = 100_000;

    private final Connections connections;
    private final String query;
    private final Optional<SplitScan> split;
    private final List<Field> fields;
    private final String source;
    private final Function<Cancellation, WeftException> outgrown;

    /** {@code outgrown} is told when a numeric has more digits than its planned type, and gives the failure. */
    CopyFragment(
            Connections connections,
            String query,
            Optional<SplitScan> split,
            List<Field> fields,
            String source,
            Function<Cancellation, WeftException> outgrown) {
        this.connections = connections;
        this.query = query;
        this.split = split;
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
        return OptionalDouble.of(plannedRows(topOfPlan(cancellation)));
    }

    private String topOfPlan(Cancellation cancellation) {
        return connections.use(cancellation, connection -> Statements.firstValue(connection, "EXPLAIN " + query));
    }

    private static double plannedRows(String step) {
        Matcher rows = PLANNED_ROWS.matcher(step);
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
            if (split.isPresent() && isWorthSplitting(topOfPlan(cancellation))) {
                split.get().run(connections, this::copy, sink, cancellation);
            } else {
                connections.use(cancellation, connection -> copy(connection, query, sink));
            }
        } catch (CopyDecoder.Outgrown e) {
            throw outgrown.apply(cancellation);
        }
    }

    /** Where the server would use an index or its own workers, few rows are wanted, and it does better alone. */
    private static boolean isWorthSplitting(String step) {
        return step.startsWith("Seq Scan") && plannedRows(step) >= LEAST_SPLIT_ROWS;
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
