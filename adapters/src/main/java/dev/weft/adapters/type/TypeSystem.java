package dev.weft.adapters.type;

import dev.weft.adapters.data.DataType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.type.SqlTypeName;

/** The limits and aggregate types in which Calcite's defaults differ from PostgreSQL. */
final class TypeSystem extends RelDataTypeSystemImpl {
    @Override
    public int getMaxPrecision(SqlTypeName name) {
        return switch (name) {
            case DECIMAL -> DataType.MAX_PRECISION;
            case TIME, TIMESTAMP, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Types.MICROSECOND_DIGITS;
            case CHAR, VARCHAR, BINARY, VARBINARY -> Integer.MAX_VALUE;
            default -> super.getMaxPrecision(name);
        };
    }

    @Override
    public int getMaxScale(SqlTypeName name) {
        return name == SqlTypeName.DECIMAL ? DataType.MAX_PRECISION : super.getMaxScale(name);
    }

    @Override
    public boolean shouldConvertRaggedUnionTypesToVarying() {
        return true;
    }

    @Override
    public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
        DataType type = Types.of(argument);
        RelDataType sum = switch (type.kind()) {
            case SMALLINT, INTEGER -> Types.toCalcite(DataType.BIGINT);
            case BIGINT, DECIMAL ->
                Types.toCalcite(DataType.decimal(DataType.MAX_PRECISION, type.scale(), type.trimmed()));
            default -> argument;
        };
        return factory.createTypeWithNullability(sum, argument.isNullable());
    }

    @Override
    public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
        RelDataType average = switch (argument.getSqlTypeName()) {
            case REAL, DOUBLE -> Types.toCalcite(DataType.DOUBLE);
            case INTERVAL_DAY_SECOND -> argument;
            default -> Types.QUOTIENT;
        };
        return factory.createTypeWithNullability(average, argument.isNullable());
    }

    @Override
    public RelDataType deriveCovarType(RelDataTypeFactory factory, RelDataType left, RelDataType right) {
        return Types.toCalcite(DataType.DOUBLE);
    }
}
