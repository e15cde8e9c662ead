package dev.weft.adapters.expression;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Interval;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.DateString;
import org.apache.calcite.util.TimeString;
import org.apache.calcite.util.TimestampString;
import org.jspecify.annotations.Nullable;

/** Converts between constants in plans and the Java values that {@link DataType.Kind} names. */
public final class Literals {
    public static final RexBuilder REX = new ExpressionBuilder();

    /** Calcite's literals cannot hold an interval with both months and days, so it is a call on its three parts. */
    public static final String INTERVAL = "interval_of";

    private static final int LAST_YEAR = 9999;

    private Literals() {}

    public static RexNode text(String value) {
        return of(value, DataType.TEXT);
    }

    /** A literal in quotes, which has no type until it meets one. */
    public static RexNode quoted(String text) {
        return ((ExpressionBuilder) REX).text(text, Types.FACTORY.createSqlType(SqlTypeName.CHAR, text.length()));
    }

    public static RexNode untypedNull() {
        return REX.makeNullLiteral(Types.FACTORY.createSqlType(SqlTypeName.NULL));
    }

    public static RexNode integer(long value) {
        return of(value, value == (int) value ? DataType.INTEGER : DataType.BIGINT);
    }

    /** A decimal of just the digits that it has. */
    public static RexNode decimal(BigDecimal value) {
        BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
        int precision = Math.max(plain.precision(), plain.scale());
        return precision <= DataType.MAX_PRECISION
                ? of(plain, DataType.decimal(precision, plain.scale()))
                : REX.makeAbstractCast(Types.QUOTIENT, of(value.doubleValue(), DataType.DOUBLE), false);
    }

    public static RexNode of(@Nullable Object value, DataType type) {
        RelDataType nullable = Types.toCalcite(type);
        if (value == null) {
            return REX.makeNullLiteral(nullable);
        }
        RelDataType exact = Types.FACTORY.createTypeWithNullability(nullable, false);
        ExpressionBuilder rex = (ExpressionBuilder) REX;
        return switch (type.kind()) {
            case BOOLEAN -> REX.makeLiteral((Boolean) value);
            case SMALLINT, INTEGER, BIGINT -> rex.number(BigDecimal.valueOf(((Number) value).longValue()), exact);
            case DECIMAL -> rex.number(((BigDecimal) value).setScale(type.scale()), exact);
            case REAL, DOUBLE -> REX.makeApproxLiteral((Double) ((Number) value).doubleValue(), exact);
            case TEXT, JSON -> rex.text((String) value, exact);
            case BYTES -> REX.makeBinaryLiteral(new ByteString((byte[]) value));
            case DATE ->
                REX.makeDateLiteral(new DateString(inRange((LocalDate) value).toString()));
            case TIME -> {
                LocalTime time = (LocalTime) value;
                yield REX.makeTimeLiteral(
                        new TimeString(time.getHour(), time.getMinute(), time.getSecond()).withNanos(time.getNano()),
                        exact.getPrecision());
            }
            case TIMESTAMP -> REX.makeTimestampLiteral(timestamp((LocalDateTime) value), exact.getPrecision());
            case TIMESTAMPTZ ->
                REX.makeTimestampWithLocalTimeZoneLiteral(
                        timestamp(LocalDateTime.ofInstant((Instant) value, ZoneOffset.UTC)), exact.getPrecision());
            case INTERVAL -> {
                Interval interval = (Interval) value;
                yield Function.call(
                        INTERVAL,
                        nullable,
                        List.of(integer(interval.months()), integer(interval.days()), integer(interval.micros())));
            }
            case ARRAY -> {
                List<RexNode> elements = new ArrayList<>();
                ((List<?>) value).forEach(element -> elements.add(of(element, type.elementType())));
                yield REX.makeCall(nullable, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, elements);
            }
        };
    }

    /** Whether {@link #value} can read the expression. */
    public static boolean isConstant(RexNode node) {
        return node instanceof RexLiteral
                || (node instanceof RexCall call
                        && (call.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR) || Function.is(call, INTERVAL))
                        && call.getOperands().stream().allMatch(Literals::isConstant));
    }

    /** The value of a constant. It is null for NULL, and for any expression that is no constant. */
    public static @Nullable Object valueIfConstant(RexNode node) {
        return isConstant(node) ? value(node) : null;
    }

    /** The value of an expression that {@link #isConstant}. */
    public static @Nullable Object value(RexNode node) {
        if (node instanceof RexCall call) {
            List<@Nullable Object> parts = new ArrayList<>();
            call.getOperands().forEach(operand -> parts.add(value(operand)));
            return call.isA(SqlKind.ARRAY_VALUE_CONSTRUCTOR)
                    ? parts
                    : new Interval((int) whole(parts.get(0)), (int) whole(parts.get(1)), whole(parts.get(2)));
        }
        RexLiteral literal = (RexLiteral) node;
        if (literal.isNull()) {
            return null;
        }
        return switch (Types.of(literal.getType()).kind()) {
            case BOOLEAN -> literal.getValueAs(Boolean.class);
            case SMALLINT, INTEGER, BIGINT -> literal.getValueAs(Long.class);
            case DECIMAL -> literal.getValueAs(BigDecimal.class);
            case REAL -> literal.getValueAs(Float.class);
            case DOUBLE -> literal.getValueAs(Double.class);
            case TEXT, JSON -> literal.getValueAs(String.class);
            case BYTES -> literal.getValueAs(byte[].class);
            case DATE -> LocalDate.parse(String.valueOf(literal.getValueAs(DateString.class)));
            case TIME -> LocalTime.parse(String.valueOf(literal.getValueAs(TimeString.class)));
            case TIMESTAMP -> timestamp(literal);
            case TIMESTAMPTZ -> timestamp(literal).toInstant(ZoneOffset.UTC);
            case INTERVAL, ARRAY -> throw new IllegalArgumentException("Not made by Literals: " + literal);
        };
    }

    private static long whole(@Nullable Object value) {
        return (Long) requireNonNull(value);
    }

    private static LocalDateTime timestamp(RexLiteral literal) {
        return LocalDateTime.parse(
                String.valueOf(literal.getValueAs(TimestampString.class)).replace(' ', 'T'));
    }

    private static TimestampString timestamp(LocalDateTime value) {
        LocalDate date = inRange(value.toLocalDate());
        return new TimestampString(
                        date.getYear(),
                        date.getMonthValue(),
                        date.getDayOfMonth(),
                        value.getHour(),
                        value.getMinute(),
                        value.getSecond())
                .withNanos(value.getNano());
    }

    private static LocalDate inRange(LocalDate date) {
        if (date.getYear() < 1 || date.getYear() > LAST_YEAR) {
            throw new WeftException(
                    ErrorCode.BAD_VALUE, "The date " + date + " is outside the years 1 to " + LAST_YEAR + ".");
        }
        return date;
    }
}
