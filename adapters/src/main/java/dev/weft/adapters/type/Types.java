package dev.weft.adapters.type;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Converts between {@link DataType} and Calcite's types.
 *
 * <p>Four types exist only in plans. A quoted literal or a bare NULL is <em>untyped</em> until it meets a type. A
 * <em>quotient</em> is a PostgreSQL numeric with no end to its digits, such as an average: it travels as a double but
 * rounds and prints as a numeric. <em>Mostly</em> text is described at {@link Mostly}, and <em>undecided</em> text
 * at {@link Undecided}.
 */
public final class Types {
    public static final RelDataTypeFactory FACTORY = new TypeFactory();
    public static final RelDataType QUOTIENT = nullable(FACTORY.createSqlType(SqlTypeName.FLOAT));

    /** The significant digits that a quotient is rounded to. */
    public static final int QUOTIENT_DIGITS = 15;

    static final int MICROSECOND_DIGITS = 6;

    private Types() {}

    /** The Calcite type, which allows NULL. */
    public static RelDataType toCalcite(DataType type) {
        return nullable(
                switch (type.kind()) {
                    case BOOLEAN -> FACTORY.createSqlType(SqlTypeName.BOOLEAN);
                    case SMALLINT -> FACTORY.createSqlType(SqlTypeName.SMALLINT);
                    case INTEGER -> FACTORY.createSqlType(SqlTypeName.INTEGER);
                    case BIGINT -> FACTORY.createSqlType(SqlTypeName.BIGINT);
                    case DECIMAL -> {
                        RelDataType plain = FACTORY.createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
                        yield type.trimmed() ? tagged(plain, type) : plain;
                    }
                    case REAL -> FACTORY.createSqlType(SqlTypeName.REAL);
                    case DOUBLE -> FACTORY.createSqlType(SqlTypeName.DOUBLE);
                    case TEXT -> FACTORY.createSqlType(SqlTypeName.VARCHAR);
                    case JSON -> tagged(FACTORY.createSqlType(SqlTypeName.VARCHAR), type);
                    case BYTES -> FACTORY.createSqlType(SqlTypeName.VARBINARY);
                    case DATE -> FACTORY.createSqlType(SqlTypeName.DATE);
                    case TIME -> FACTORY.createSqlType(SqlTypeName.TIME, MICROSECOND_DIGITS);
                    case TIMESTAMP -> FACTORY.createSqlType(SqlTypeName.TIMESTAMP, MICROSECOND_DIGITS);
                    case TIMESTAMPTZ ->
                        FACTORY.createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE, MICROSECOND_DIGITS);
                    case INTERVAL ->
                        FACTORY.createSqlIntervalType(
                                new SqlIntervalQualifier(TimeUnit.DAY, TimeUnit.SECOND, SqlParserPos.ZERO));
                    case ARRAY -> FACTORY.createArrayType(toCalcite(type.elementType()), -1);
                });
    }

    /** The type that values of a Calcite type have in rows. */
    public static DataType of(RelDataType type) {
        if (type instanceof TaggedType tagged && tagged.tag() instanceof DataType exact) {
            return exact;
        }
        return switch (type.getSqlTypeName()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case TINYINT, SMALLINT -> DataType.SMALLINT;
            case INTEGER -> DataType.INTEGER;
            case BIGINT -> DataType.BIGINT;
            case DECIMAL -> DataType.decimal(Math.max(type.getPrecision(), type.getScale()), type.getScale());
            case REAL -> DataType.REAL;
            case FLOAT, DOUBLE -> DataType.DOUBLE;
            case CHAR, VARCHAR, NULL, UNKNOWN -> DataType.TEXT;
            case BINARY, VARBINARY -> DataType.BYTES;
            case DATE -> DataType.DATE;
            case TIME -> DataType.TIME;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> DataType.TIMESTAMPTZ;
            case INTERVAL_DAY_SECOND -> DataType.INTERVAL;
            case ARRAY -> DataType.arrayOf(of(requireNonNull(type.getComponentType())));
            default ->
                throw new WeftException(
                        ErrorCode.NOT_SUPPORTED, "Values of type " + type.getSqlTypeName() + " are not supported.");
        };
    }

    public static List<Field> fields(RelDataType rowType) {
        return rowType.getFieldList().stream()
                .map(field -> new Field(field.getName(), of(field.getType())))
                .toList();
    }

    public static List<DataType> fieldTypes(RelDataType rowType) {
        return fields(rowType).stream().map(Field::type).toList();
    }

    public static RelDataType rowType(List<Field> fields) {
        RelDataTypeFactory.Builder row = FACTORY.builder();
        fields.forEach(field -> row.add(field.name(), toCalcite(field.type())));
        return row.build();
    }

    public static RelDataType mostly(Mostly mostly) {
        return nullable(tagged(FACTORY.createSqlType(SqlTypeName.VARCHAR), mostly));
    }

    public static Optional<Mostly> asMostly(RelDataType type) {
        return type instanceof TaggedType tagged && tagged.tag() instanceof Mostly mostly
                ? Optional.of(mostly)
                : Optional.empty();
    }

    public static RelDataType undecided(Undecided undecided) {
        return nullable(tagged(FACTORY.createSqlType(SqlTypeName.VARCHAR), undecided));
    }

    public static Optional<Undecided> asUndecided(RelDataType type) {
        return type instanceof TaggedType tagged && tagged.tag() instanceof Undecided undecided
                ? Optional.of(undecided)
                : Optional.empty();
    }

    public static boolean isQuotient(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.FLOAT;
    }

    public static boolean isUntyped(RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.CHAR || type.getSqlTypeName() == SqlTypeName.NULL;
    }

    public static RelDataType nullable(RelDataType type) {
        return FACTORY.createTypeWithNullability(type, true);
    }

    /** Whether two types differ at most in whether they allow NULL. */
    public static boolean same(RelDataType left, RelDataType right) {
        return nullable(left).equals(nullable(right));
    }

    /** The type's name in a message. */
    public static String name(RelDataType type) {
        return isQuotient(type) || type.getSqlTypeName() == SqlTypeName.DECIMAL ? "numeric" : of(type).toString();
    }

    private static RelDataType tagged(RelDataType plain, Object tag) {
        return ((TypeFactory) FACTORY).tagged(plain, tag);
    }
}
