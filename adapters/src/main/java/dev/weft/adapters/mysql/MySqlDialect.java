package dev.weft.adapters.mysql;

import com.google.common.collect.Range;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.ExactValues;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Templates;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/**
 * The SQL that both MySQL 8 and MariaDB take, for one plan. Text is its bytes in UTF-8, which compare by code point and
 * count trailing spaces whatever the collation. The server cannot round a quotient to 15 digits, so one may only be
 * handed on to {@link MySqlFragment}, which does.
 */
final class MySqlDialect implements Dialect {
    static final Templates TEMPLATES = new Templates(MySqlDialect.class, Types::name);
    private static final int MOST_PLACES = 30;
    private static final int MOST_TABLES = 61;
    private static final int LONGEST_PATTERN = 1000;
    private static final DateTimeFormatter TIMESTAMP =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);

    private final ColumnOrigins origins;
    private final Seeks seeks = new Seeks();
    private int tables;

    MySqlDialect(ColumnOrigins origins) {
        this.origins = origins;
    }

    @Override
    public void check(RelNode node) {
        new Operators(origins).check(node);
    }

    @Override
    public Relation relation(RelNode leaf, String alias) {
        StoredTable table = origins.table(leaf).orElseThrow(() -> new Untranslatable(leaf.getRelTypeName()));
        if (++tables > MOST_TABLES) {
            throw new Untranslatable("so many tables");
        }
        table.columns().forEach(column -> seeks.note(column, alias));
        return new Relation(
                table.sql() + " AS " + alias,
                table.columns().stream().map(column -> column.read(alias)).toList());
    }

    @Override
    public String literal(@Nullable Object value, RelDataType type) {
        Kind kind = Types.of(type).kind();
        if (kind == Kind.JSON || kind == Kind.ARRAY || kind == Kind.TIME) {
            throw new Untranslatable(Types.name(type));
        } else if (value == null) {
            return "NULL";
        } else if (value instanceof String text
                && StandardCharsets.UTF_8.newEncoder().canEncode(text)) {
            return Quoting.exactText(text);
        } else if (value instanceof byte[] bytes) {
            return "_binary " + Quoting.bytes(bytes);
        } else if (value instanceof Boolean || value instanceof Long) {
            return value.toString();
        } else if (value instanceof BigDecimal decimal && decimal.scale() <= MOST_PLACES) {
            // Without a point it would be an integer, whose arithmetic overflows sooner.
            return decimal.setScale(Math.max(1, decimal.scale())).toPlainString();
        } else if ((value instanceof Double || value instanceof Float)
                && Double.isFinite(((Number) value).doubleValue())) {
            String digits = Double.toString(((Number) value).doubleValue());
            return digits.contains("E") ? digits : digits + "E0";
        }
        LocalDateTime time = (LocalDateTime) ExactValues.as(value, DataType.TIMESTAMP)
                .filter(each -> Range.closed(1, 9999).contains(((LocalDateTime) each).getYear()))
                .orElseThrow(() -> new Untranslatable("this constant"));
        return kind == Kind.DATE ? "DATE '" + value + "'" : "TIMESTAMP '" + TIMESTAMP.format(time) + "'";
    }

    /** Only casts that lose nothing: where a value does not fit, the server gives the nearest that does. */
    @Override
    public String cast(String operand, RelDataType fromType, RelDataType toType, boolean orNull) {
        DataType from = Types.of(fromType);
        DataType to = Types.of(toType);
        if (Types.isQuotient(fromType) && Types.isQuotient(toType)) {
            return operand;
        }
        if (from.isNumber() && to.kind() == Kind.DOUBLE) {
            return "(" + operand + " * 1e0)";
        }
        if (CommonType.widens(from, to)) {
            return from.isInteger() && !to.isInteger() ? "CAST(" + operand + " AS DECIMAL(20,0))" : operand;
        }
        if (from.isTemporal() && to.isTemporal()) {
            return "CAST(" + operand + (to.kind() == Kind.DATE ? " AS DATE)" : " AS DATETIME(6))");
        }
        if (from.isInteger() && to.kind() == Kind.TEXT) {
            // A zerofill column prints its zeros.
            return Quoting.exact(operand + " + 0");
        }
        throw new Untranslatable("this cast");
    }

    @Override
    public Templates templates() {
        return TEMPLATES;
    }

    @Override
    public RexCall restated(RexCall call) {
        DataType type = Types.of(call.getType());
        if (Types.isQuotient(call.getType())
                || type.scale() > MOST_PLACES
                || call.getOperands().stream().anyMatch(operand -> Types.isQuotient(operand.getType()))) {
            throw new Untranslatable("a number with more digits than the server keeps");
        }
        return call;
    }

    @Override
    public String call(RexCall call, List<String> operands) {
        return seeks.widened(call, operands, value(call, operands));
    }

    @Override
    public String value(RexCall call, List<String> operands) {
        Object second = call.operandCount() == 2
                ? Literals.valueIfConstant(call.getOperands().get(1))
                : null;
        // The server answers NULL to a division by zero, and takes a last backslash for itself.
        boolean divides = Function.is(call, "/") || Function.is(call, "%");
        if ((divides && !(second instanceof Long divisor && divisor > 0))
                || (Function.is(call, "like")
                        && !(second instanceof String pattern
                                && pattern.length() <= LONGEST_PATTERN
                                && !pattern.endsWith("\\")))
                || (Function.is(call, "*") && dropsPlaces(call))) {
            throw new Untranslatable(call.getOperator().getName() + " with this operand");
        }
        return TEMPLATES.call(call, operands);
    }

    private static boolean dropsPlaces(RexCall product) {
        return product.getOperands().stream()
                        .mapToInt(factor -> Types.of(factor.getType()).scale())
                        .sum()
                > Types.of(product.getType()).scale();
    }

    /** The server puts NULL below all else. It drops the extra key of a column that cannot be NULL, so an index serves. */
    @Override
    public String sortKey(String value, boolean descending, boolean nullsFirst) {
        String direction = descending ? " DESC" : "";
        return (nullsFirst == descending ? "(" + value + " IS NULL)" + direction + ", " : "") + value + direction;
    }

    @Override
    public String limit(@Nullable Object fetch, @Nullable Object offset) {
        return " LIMIT " + (fetch == null ? Long.MAX_VALUE : fetch) + (offset == null ? "" : " OFFSET " + offset);
    }

    @Override
    public boolean hasFilterClause() {
        return false;
    }
}
