package dev.weft.adapters.mysql;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.ExactValues;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.source.RowSink;
import dev.weft.adapters.type.Types;
import io.r2dbc.spi.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** One query. Its values arrive as the server prints them, and are parsed here, so that the driver rounds none. */
final class MySqlFragment implements Fragment {
    private static final MathContext QUOTIENT_DIGITS = new MathContext(Types.QUOTIENT_DIGITS, RoundingMode.HALF_EVEN);

    private final ConnectionPool<MySqlConnection> connections;
    private final String query;
    private final List<Field> fields;
    private final List<Boolean> quotients;
    private final String source;

    MySqlFragment(ConnectionPool<MySqlConnection> connections, String query, RelDataType rowType, String source) {
        this.connections = connections;
        this.query = query;
        this.fields = Types.fields(rowType);
        this.quotients = RelOptUtil.getFieldTypeList(rowType).stream()
                .map(Types::isQuotient)
                .toList();
        this.source = source;
    }

    @Override
    public String request() {
        return query;
    }

    @Override
    public void fetch(RowSink sink, Cancellation cancellation) {
        connections.use(
                cancellation,
                connection -> connection.read(query, this::values, values -> {
                    for (int i = 0; i < values.length; i++) {
                        sink.put(i, values[i]);
                    }
                    sink.endRow();
                }));
    }

    private @Nullable Object[] values(Row row) {
        @Nullable Object[] values = new Object[fields.size()];
        for (int i = 0; i < values.length; i++) {
            Kind kind = fields.get(i).type().kind();
            if (kind == Kind.TEXT || kind == Kind.JSON || kind == Kind.BYTES) {
                byte[] bytes = row.get(i, byte[].class);
                values[i] = bytes == null || kind == Kind.BYTES ? bytes : new String(bytes, StandardCharsets.UTF_8);
            } else {
                String printed = row.get(i, String.class);
                values[i] = printed == null ? null : parsed(printed, i);
            }
        }
        return values;
    }

    private Object parsed(String printed, int column) {
        DataType type = fields.get(column).type();
        try {
            return switch (type.kind()) {
                case BOOLEAN -> !printed.equals("0");
                case SMALLINT, INTEGER, BIGINT -> Long.valueOf(printed);
                case DECIMAL ->
                    ExactValues.as(new BigDecimal(printed), type).orElseThrow(() -> misfit(printed, column));
                case REAL -> (float) Double.parseDouble(printed);
                case DOUBLE ->
                    quotients.get(column)
                            ? new BigDecimal(Double.parseDouble(printed), QUOTIENT_DIGITS).doubleValue()
                            : Double.parseDouble(printed);
                case DATE -> LocalDate.parse(printed);
                case TIMESTAMP -> timestamp(printed);
                case TIMESTAMPTZ -> timestamp(printed).toInstant(ZoneOffset.UTC);
                case INTERVAL -> interval(printed);
                default -> throw new IllegalStateException(type.toString());
            };
        } catch (DateTimeException | NumberFormatException e) {
            throw misfit(printed, column);
        }
    }

    private static LocalDateTime timestamp(String printed) {
        return LocalDateTime.parse(printed.replace(' ', 'T'));
    }

    private static Interval interval(String printed) {
        Duration length = Duration.parse(printed.replaceFirst("(\\d+):(\\d+):(.+)", "PT$1H$2M$3S"));
        return new Interval(0, 0, length.toNanos() / 1000);
    }

    private WeftException misfit(String printed, int column) {
        Field field = fields.get(column);
        return new WeftException(
                ErrorCode.BAD_VALUE,
                "In " + source + ": the column " + field.name() + " holds " + printed + ", which is no " + field.type()
                        + ". Mend it in the store, or leave its row or the column out of the query.");
    }
}
