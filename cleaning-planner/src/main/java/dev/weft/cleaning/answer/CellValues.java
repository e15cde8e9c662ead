package dev.weft.cleaning.answer;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.source.Column;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Says whether an answer fits its column, and what a column must become to hold it. */
public final class CellValues {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?(\\d{1,38}(\\.\\d{0,38})?|\\.\\d{1,38})([eE][-+]?\\d{1,2})?");
    private static final Pattern PADDED = Pattern.compile("0\\d+");
    private static final int DIGITS_OF_BIGINT = 19;

    private CellValues() {}

    /** A cell's text in a form that stays when its column gains decimal places. */
    public static @Nullable String plain(@Nullable String text, Column column) {
        return text != null
                        && (column.type().isNumber() || isMostlyNumbers(column))
                        && isNumber(text)
                        && !PADDED.matcher(text).matches()
                ? new BigDecimal(text).stripTrailingZeros().toPlainString()
                : text;
    }

    /** Whether two texts are the same value in a column. */
    public static boolean same(@Nullable String one, @Nullable String other, Column column) {
        if (one == null
                || other == null
                || column.type().isNumber()
                || column.type().kind() == DataType.Kind.TEXT) {
            return Objects.equals(plain(one, column), plain(other, column));
        }
        return one.equals(other)
                || read(one, column.type())
                        .filter(value -> read(other, column.type()).equals(Optional.of(value)))
                        .isPresent();
    }

    /**
     * The column as it must be to hold a value too, or empty if it cannot. A column whose type was only inferred gains
     * decimal places, or becomes text for a code with a leading zero, as it would if the source held the value.
     */
    public static Optional<Column> holding(Column column, @Nullable String value, boolean typeIsDeclared) {
        DataType mostly = column.mostly();
        if (value == null || (mostly == null && column.type().kind() == DataType.Kind.TEXT)) {
            return Optional.of(column);
        }
        DataType type = mostly == null ? column.type() : mostly;
        if (type.isNumber() && !typeIsDeclared && PADDED.matcher(value).matches()) {
            return Optional.of(retyped(column, DataType.TEXT, null));
        }
        if (fits(value, type)) {
            return Optional.of(column);
        }
        if (typeIsDeclared || !type.isNumber() || !isNumber(value)) {
            return mostly == null ? Optional.empty() : Optional.of(column);
        }
        BigDecimal number = new BigDecimal(value);
        int scale = Math.max(
                type.isInteger() ? 0 : type.scale(), number.stripTrailingZeros().scale());
        int whole = Math.max(
                type.isInteger() ? DIGITS_OF_BIGINT : type.precision() - type.scale(),
                number.precision() - number.scale());
        DataType wider = DataType.decimal(Math.min(DataType.MAX_PRECISION, whole + scale), scale);
        return Optional.of(mostly == null ? retyped(column, wider, null) : retyped(column, DataType.TEXT, wider))
                .filter(unused -> fits(value, wider));
    }

    static Column retyped(Column column, DataType type, @Nullable DataType mostly) {
        return new Column(column.name(), type, column.nativeType(), mostly, column.comment());
    }

    /** Whether a text reads as a type with nothing rounded away. */
    static boolean fits(String value, DataType type) {
        boolean exact = type.isInteger() || type.kind() == DataType.Kind.DECIMAL;
        return read(exact ? Objects.requireNonNull(plain(value, new Column("", type, ""))) : value, type)
                .filter(read -> !exact
                        || (isNumber(value) && new BigDecimal(value).compareTo(new BigDecimal(read.toString())) == 0))
                .isPresent();
    }

    private static Optional<Object> read(String value, DataType type) {
        RexNode cast = Expressions.tryCast(Literals.text(value), type);
        return Literals.isConstant(cast) ? Optional.ofNullable(Literals.value(cast)) : Optional.empty();
    }

    private static boolean isMostlyNumbers(Column column) {
        DataType mostly = column.mostly();
        return mostly != null && mostly.isNumber();
    }

    private static boolean isNumber(String text) {
        return NUMBER.matcher(text).matches();
    }
}
