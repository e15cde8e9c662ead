package dev.weft.adapters.sqlite;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.sql.Dialect;
import dev.weft.adapters.sql.Templates;
import dev.weft.adapters.sql.Untranslatable;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.jspecify.annotations.Nullable;

/** Comparisons, counts and order in SQLite. Its arithmetic, casts and text functions follow rules of its own, so it is sent none. */
final class SqliteDialect implements Dialect {
    static final int DIGITS_A_DOUBLE_KEEPS = 15;
    private static final int LONGEST_PATTERN = 1000;
    private static final Templates TEMPLATES = new Templates(SqliteDialect.class, Types::name);

    private final boolean ordersByCodePoint;

    SqliteDialect(boolean ordersByCodePoint) {
        this.ordersByCodePoint = ordersByCodePoint;
    }

    @Override
    public Relation relation(RelNode leaf, String alias) {
        TableSchema table = SourceTable.of(leaf).orElseThrow().schema();
        // A column may be declared to ignore case, even for equality.
        return new Relation(
                Dialect.quote(table.name().table()) + " AS " + alias,
                table.columns().stream()
                        .map(column -> alias + "." + Dialect.quote(column.name())
                                + (column.type().equals(DataType.TEXT) ? " COLLATE BINARY" : ""))
                        .toList());
    }

    @Override
    public String literal(@Nullable Object value, RelDataType type) {
        if (value == null) {
            return "NULL";
        }
        if (value instanceof Boolean truth) {
            return truth ? "1" : "0";
        }
        if (value instanceof Long) {
            return value.toString();
        }
        if (value instanceof BigDecimal || (value instanceof Double binary && Double.isFinite(binary))) {
            return fraction(new BigDecimal(value.toString()).stripTrailingZeros());
        }
        if (value instanceof String || value instanceof LocalDate) {
            return text(value.toString());
        }
        throw new Untranslatable(Types.name(type));
    }

    /** A division of two whole numbers gives the nearest double, which SQLite's reading of 0.1 does not promise. */
    private static String fraction(BigDecimal value) {
        BigDecimal plain = value.scale() < 0 ? value.setScale(0) : value;
        if (Math.max(plain.precision(), plain.scale()) > DIGITS_A_DOUBLE_KEEPS) {
            throw new Untranslatable(value.toString());
        }
        return plain.scale() == 0
                ? plain.toString()
                : "(" + plain.unscaledValue() + " / 1" + "0".repeat(plain.scale()) + ".0)";
    }

    private static String text(String value) {
        if (value.indexOf('\0') >= 0) {
            throw new Untranslatable("text with a zero byte");
        }
        return Dialect.quoteText(value);
    }

    @Override
    public String cast(String operand, RelDataType from, RelDataType to, boolean orNull) {
        if (Types.of(from).isInteger() && Types.of(to).equals(DataType.BIGINT)) {
            return operand;
        }
        throw new Untranslatable("a cast");
    }

    @Override
    public Templates templates() {
        return TEMPLATES;
    }

    @Override
    public String call(RexCall call, List<String> operands) {
        if (Function.is(call, "like")) {
            if (Literals.valueIfConstant(call.getOperands().get(1)) instanceof String pattern
                    && pattern.length() <= LONGEST_PATTERN) {
                return "(" + operands.get(0) + " GLOB " + text(glob(pattern)) + ")";
            }
            throw new Untranslatable("this pattern");
        }
        return TEMPLATES.call(call, operands);
    }

    /** SQLite's LIKE ignores case, and its GLOB does not. */
    private static String glob(String like) {
        StringBuilder glob = new StringBuilder();
        boolean escaped = false;
        for (int i = 0; i < like.length(); i++) {
            char character = like.charAt(i);
            if (escaped || "\\%_".indexOf(character) < 0) {
                glob.append("*?[".indexOf(character) < 0 ? String.valueOf(character) : "[" + character + "]");
            } else if (character != '\\') {
                glob.append(character == '%' ? '*' : '?');
            }
            escaped = !escaped && character == '\\';
        }
        return glob.toString();
    }

    @Override
    public String ordered(String value, RelDataType type) {
        if (isText(type) && !ordersByCodePoint) {
            throw new Untranslatable("the order of UTF-16 text");
        }
        return value;
    }

    private static boolean isText(RelDataType type) {
        return Types.of(type).equals(DataType.TEXT);
    }
}
