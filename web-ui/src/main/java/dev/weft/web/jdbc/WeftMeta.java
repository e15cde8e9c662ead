package dev.weft.web.jdbc;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import com.google.common.primitives.Ints;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Outline;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.StatementShape;
import dev.weft.mediator.Weft;
import dev.weft.web.call.Call;
import dev.weft.web.call.Calls;
import dev.weft.web.jdbc.MetadataRows.Wanted;
import java.sql.Connection;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ConnectionPropertiesImpl;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.NoSuchStatementException;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Answers one request of the driver. The protocol has no request for any method that this leaves to its superclass. */
final class WeftMeta extends MetaImpl {
    private final OpenConnections connections;
    private final Calls calls;
    private final Call call;

    WeftMeta(OpenConnections connections, Calls calls, Call call) {
        super(null);
        this.connections = connections;
        this.calls = calls;
        this.call = call;
    }

    private CallerConnection connection(String id) {
        return connections.get(id, call.caller());
    }

    @Override
    public void openConnection(ConnectionHandle handle, @Nullable Map<String, String> info) {
        connections.open(handle.id, call.caller());
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        connections.close(handle.id, call.caller());
    }

    /** There is no current catalog or schema, which tells a tool to write each name in full. */
    @Override
    public ConnectionProperties connectionSync(ConnectionHandle handle, ConnectionProperties wanted) {
        boolean autoCommits = !Boolean.FALSE.equals(wanted.isAutoCommit());
        connection(handle.id).setAutoCommit(autoCommits);
        boolean readsOnly = !call.caller().mayWrite() || Boolean.TRUE.equals(wanted.isReadOnly());
        return new ConnectionPropertiesImpl(autoCommits, readsOnly, Connection.TRANSACTION_NONE, null, null);
    }

    @Override
    public void commit(ConnectionHandle handle) {
        connection(handle.id).commit();
    }

    @Override
    public void rollback(ConnectionHandle handle) {
        connection(handle.id).rollback();
    }

    @Override
    public Map<DatabaseProperty, Object> getDatabaseProperties(ConnectionHandle handle) {
        return Map.of(
                DatabaseProperty.GET_DATABASE_PRODUCT_NAME,
                "Weft",
                DatabaseProperty.GET_DATABASE_PRODUCT_VERSION,
                Weft.version(),
                DatabaseProperty.GET_DEFAULT_TRANSACTION_ISOLATION,
                Connection.TRANSACTION_NONE);
    }

    @Override
    public MetaResultSet getCatalogs(ConnectionHandle handle) {
        return metadata(handle, MetadataRows::catalogs);
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, @Nullable String catalog, Pat schemas) {
        return metadata(handle, rows -> rows.schemas(new Wanted(catalog, schemas.s, null)));
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, @Nullable String catalog, Pat schemas, Pat tables, @Nullable List<String> types) {
        return metadata(handle, rows -> rows.tables(new Wanted(catalog, schemas.s, tables.s), types));
    }

    @Override
    public MetaResultSet getColumns(
            ConnectionHandle handle, @Nullable String catalog, Pat schemas, Pat tables, Pat columns) {
        return metadata(handle, rows -> rows.columns(new Wanted(catalog, schemas.s, tables.s), columns.s));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return metadata(handle, rows -> MetadataRows.tableTypes());
    }

    @Override
    public MetaResultSet getTypeInfo(ConnectionHandle handle) {
        return metadata(handle, rows -> MetadataRows.types());
    }

    /** Its statement is kept only if there is more to fetch, since tools often leave these results open. */
    private MetaResultSet metadata(ConnectionHandle handle, Function<MetadataRows, Rows> question) {
        StatementHandle statement = createStatement(handle);
        boolean hasMore = false;
        try {
            OpenResult cursor = newCursor(statement);
            List<Field> fields = cursor.start(
                    cancellation -> {
                        try (Outline outline = call.weft().outline(cancellation)) {
                            return question.apply(new MetadataRows(outline));
                        }
                    },
                    0);
            Frame first = cursor.frame(0, OpenResult.LARGEST_FRAME);
            hasMore = !first.done;
            return MetaResultSet.create(handle.id, statement.id, true, signature("", fields, 0), first);
        } finally {
            if (!hasMore) {
                closeStatement(statement);
            }
        }
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle handle) {
        return new StatementHandle(handle.id, connection(handle.id).create(""), null);
    }

    /**
     * A mistake is told on execution, since the driver drops the message of one that is told here. It prepares before
     * a limit on rows can be set, and so never sends one.
     */
    @Override
    public StatementHandle prepare(ConnectionHandle handle, String sql, long maxRows) {
        CallerConnection connection = connection(handle.id);
        try (Outline outline = call.weft().outline(call.cancellation())) {
            StatementShape shape = outline.shape(sql);
            return new StatementHandle(
                    handle.id, connection.create(sql), signature(sql, shape.fields(), shape.parameters()));
        }
    }

    @Override
    public void closeStatement(StatementHandle statement) {
        connections.find(statement.connectionId, call.caller()).ifPresent(connection -> connection.close(statement.id));
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, int firstFrame, PrepareCallback callback)
            throws NoSuchStatementException {
        if (connection(statement.connectionId).sql(statement.id).isEmpty()) {
            throw new NoSuchStatementException(statement);
        }
        return run(statement, sql, List.of(), maxRows, firstFrame);
    }

    @Override
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, int firstFrame) {
        String sql = connection(statement.connectionId).sql(statement.id).orElseThrow(WeftMeta::statementIsGone);
        return run(statement, sql, JdbcValues.parameters(values), 0, firstFrame);
    }

    private ExecuteResult run(
            StatementHandle statement, String sql, List<@Nullable Object> values, long maxRows, int firstFrame) {
        SqlOptions options = SqlOptions.DEFAULT.withParameters(values);
        OpenResult cursor = newCursor(statement);
        List<Field> fields = cursor.start(cancellation -> call.weft().sql(sql, options, cancellation), maxRows);
        if (fields.isEmpty()) {
            connection(statement.connectionId).noteChange();
            return new ExecuteResult(List.of(MetaResultSet.count(statement.connectionId, statement.id, 0)));
        }
        return new ExecuteResult(List.of(MetaResultSet.create(
                statement.connectionId,
                statement.id,
                false,
                signature(sql, fields, values.size()),
                cursor.frame(0, firstFrame))));
    }

    /** The old result goes first, since the new one may need its turn. */
    private OpenResult newCursor(StatementHandle statement) {
        CallerConnection connection = connection(statement.connectionId);
        connection.cursor(statement.id).ifPresent(OpenResult::close);
        OpenResult cursor = connection.newCursor(statement.id, calls.hold());
        call.cancelOnHangUp(cursor.cancellation());
        return cursor;
    }

    private static Signature signature(String sql, List<Field> fields, int parameters) {
        return Signature.create(
                IntStream.range(0, fields.size())
                        .mapToObj(i -> JdbcType.column(i, fields.get(i)))
                        .toList(),
                sql,
                IntStream.rangeClosed(1, parameters)
                        .mapToObj(i ->
                                new AvaticaParameter(true, 0, 0, Types.OTHER, "any", Object.class.getName(), "$" + i))
                        .toList(),
                CursorFactory.LIST,
                StatementType.SELECT);
    }

    /** It never says that a result is missing, which the driver could take for the end of the rows. */
    @Override
    public Frame fetch(StatementHandle statement, long offset, int size) {
        OpenResult cursor =
                connection(statement.connectionId).cursor(statement.id).orElseThrow(WeftMeta::statementIsGone);
        call.cancelOnHangUp(cursor.cancellation());
        return cursor.frame(offset, size);
    }

    @Override
    public boolean syncResults(StatementHandle statement, QueryState state, long offset) {
        throw statementIsGone();
    }

    private static WeftException statementIsGone() {
        return invalidArgument("The statement was closed, or ended with its connection. Make it again.");
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle statement, List<String> statements) {
        throw noBatches();
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle statement, List<List<TypedValue>> values) {
        throw noBatches();
    }

    private static WeftException noBatches() {
        return new WeftException(ErrorCode.NOT_SUPPORTED, "Batches are not supported. Execute each statement alone.");
    }

    @SuppressWarnings("deprecation") // The interface demands it, and no request leads here.
    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle statement, String sql, long maxRows, PrepareCallback callback)
            throws NoSuchStatementException {
        return prepareAndExecute(statement, sql, maxRows, 0, callback);
    }

    @SuppressWarnings("deprecation") // The interface demands it, and no request leads here.
    @Override
    public ExecuteResult execute(StatementHandle statement, List<TypedValue> values, long firstFrame) {
        return execute(statement, values, Ints.saturatedCast(firstFrame));
    }
}
