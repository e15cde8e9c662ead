package dev.weft.adapters.expression;

import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.NlsString;

/** Keeps Calcite from folding casts by its own rules, which truncate and pad where PostgreSQL does not. */
final class ExpressionBuilder extends RexBuilder {
    ExpressionBuilder() {
        super(Types.FACTORY);
    }

    RexLiteral text(String value, RelDataType type) {
        return makeLiteral(new NlsString(value, null, null), type, SqlTypeName.CHAR);
    }

    RexLiteral number(BigDecimal value, RelDataType type) {
        return makeLiteral(value, type, SqlTypeName.DECIMAL);
    }

    @Override
    public RexNode makeCast(
            SqlParserPos position,
            RelDataType type,
            RexNode operand,
            boolean matchNullability,
            boolean safe,
            RexLiteral format) {
        if (RexLiteral.isNullLiteral(operand) && operand instanceof RexLiteral && type.isNullable()) {
            return makeLiteral(null, type, SqlTypeName.NULL);
        }
        return operand.getType().equals(type) ? operand : makeAbstractCast(position, type, operand, safe);
    }

    @Override
    public RexLiteral makeNullLiteral(RelDataType type) {
        return makeLiteral(null, Types.nullable(type), SqlTypeName.NULL);
    }
}
