package dev.weft.adapters.type;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/** The type in which values of several types meet, as in {@code CASE} and {@code UNION}. */
public final class CommonType {
    /** Each ladder lists types that widen into the later ones. */
    private static final List<List<SqlTypeName>> LADDERS = List.of(
            List.of(
                    SqlTypeName.SMALLINT,
                    SqlTypeName.INTEGER,
                    SqlTypeName.BIGINT,
                    SqlTypeName.DECIMAL,
                    SqlTypeName.FLOAT,
                    SqlTypeName.REAL,
                    SqlTypeName.DOUBLE),
            List.of(SqlTypeName.DATE, SqlTypeName.TIMESTAMP, SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE));

    private CommonType() {}

    /** The common type, which allows NULL, or empty if the types cannot meet. Untyped values alone are text. */
    public static Optional<RelDataType> of(List<RelDataType> types) {
        List<RelDataType> typed = types.stream()
                .filter(type -> !Types.isUntyped(type))
                .map(Types::nullable)
                .distinct()
                .toList();
        Optional<RelDataType> common = Optional.of(typed.isEmpty() ? Types.toCalcite(DataType.TEXT) : typed.get(0));
        for (RelDataType type : typed) {
            common = common.flatMap(sofar -> merge(sofar, type));
        }
        return common;
    }

    /** The decimal that holds every value of an integer or decimal type. */
    public static DataType asDecimal(DataType type) {
        return switch (type.kind()) {
            case SMALLINT -> DataType.decimal(5, 0);
            case INTEGER -> DataType.decimal(10, 0);
            case BIGINT -> DataType.decimal(19, 0);
            default -> type;
        };
    }

    /** Whether a cast is between integers or decimals, and changes no value. */
    public static boolean widens(DataType from, DataType to) {
        DataType narrow = asDecimal(from);
        DataType wide = asDecimal(to);
        return narrow.kind() == DataType.Kind.DECIMAL
                && wide.kind() == DataType.Kind.DECIMAL
                && (from.isInteger() || !to.isInteger())
                && wide.scale() >= narrow.scale()
                && wide.wholeDigits() >= narrow.wholeDigits();
    }

    private static Optional<RelDataType> merge(RelDataType left, RelDataType right) {
        if (left.equals(right)) {
            return Optional.of(left);
        }
        if (Types.asUndecided(left).isPresent() || Types.asUndecided(right).isPresent()) {
            // Beside other text, some of the values are still in doubt.
            return Types.of(intended(left)).equals(Types.of(intended(right)))
                    ? Optional.of(Types.asUndecided(left).isPresent() ? left : right)
                    : Optional.empty();
        }
        Optional<Mostly> mostly = Types.asMostly(left).or(() -> Types.asMostly(right));
        if (mostly.isPresent()) {
            // A number beside mostly-numbers joins them as text, so that the misfits still show.
            RelDataType text = Types.toCalcite(DataType.TEXT);
            return left.equals(text) || right.equals(text)
                    ? Optional.of(text)
                    : merge(intended(left), intended(right))
                            .map(type -> Types.mostly(new Mostly(
                                    Types.of(type),
                                    mostly.get().table(),
                                    mostly.get().column())));
        }
        if (left.getSqlTypeName() == SqlTypeName.ARRAY && right.getSqlTypeName() == SqlTypeName.ARRAY) {
            return of(List.of(requireNonNull(left.getComponentType()), requireNonNull(right.getComponentType())))
                    .map(element -> Types.nullable(Types.FACTORY.createArrayType(element, -1)));
        }
        for (List<SqlTypeName> ladder : LADDERS) {
            int leftRung = ladder.indexOf(left.getSqlTypeName());
            int rightRung = ladder.indexOf(right.getSqlTypeName());
            if (leftRung >= 0 && rightRung >= 0) {
                RelDataType wider = leftRung >= rightRung ? left : right;
                return Optional.of(
                        wider.getSqlTypeName() == SqlTypeName.DECIMAL
                                ? decimal(asDecimal(Types.of(left)), asDecimal(Types.of(right)))
                                : wider);
            }
        }
        return Types.of(left).equals(Types.of(right)) ? Optional.of(Types.toCalcite(Types.of(left))) : Optional.empty();
    }

    /** The type that mostly-text is meant to have; any other type as it is. */
    public static RelDataType intended(RelDataType type) {
        return Types.asMostly(type)
                .map(mostly -> Types.toCalcite(mostly.type()))
                .orElse(type);
    }

    private static RelDataType decimal(DataType left, DataType right) {
        int scale = Math.max(left.scale(), right.scale());
        int whole = Math.max(left.wholeDigits(), right.wholeDigits());
        boolean trimmed = left.trimmed() || right.trimmed();
        return Types.toCalcite(DataType.decimal(Math.min(DataType.MAX_PRECISION, whole + scale), scale, trimmed));
    }
}
