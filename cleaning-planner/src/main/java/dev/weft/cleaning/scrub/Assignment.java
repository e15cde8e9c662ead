package dev.weft.cleaning.scrub;

import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import java.math.BigDecimal;
import java.util.Map;
import java.util.TreeMap;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.commons.lang3.math.NumberUtils;

/** Gives columns the values of expressions, which all see the row as it was before. */
public record Assignment(Map<Integer, RexNode> values, double confidence) implements Repair {
    /** A stand-in is seldom the value that was meant. */
    private static final double STAND_IN = 0.5;

    /** {@code SET}: the user worked the values out, so they are taken to be right. */
    public static Assignment of(Map<Integer, RexNode> values) {
        return new Assignment(new TreeMap<>(values), 1);
    }

    /** {@code DEFAULT}. */
    public static Assignment standIn(int column, RexNode value) {
        return new Assignment(Map.of(column, value), STAND_IN);
    }

    /** The value in a column's type. As in an {@code UPDATE}, text becomes nothing else unless it is a constant. */
    public static RexNode fitted(RexNode value, RelDataTypeField column) {
        DataType stored = Types.of(column.getType());
        DataType meant =
                Types.asMostly(column.getType()).isPresent() ? Types.of(CommonType.intended(column.getType())) : stored;
        if (RexLiteral.isNullLiteral(value)) {
            return Literals.of(null, stored);
        }
        DataType given = Types.of(value.getType());
        boolean isConstant = Literals.isConstant(value);
        if (isConstant && given.kind() == Kind.TEXT) {
            RexNode read = Expressions.cast(value, meant);
            if (meant.isNumber()
                    && Literals.value(value) instanceof String text
                    && NumberUtils.isParsable(text.strip())) {
                refuseRounding(new BigDecimal(text.strip()), meant, column);
            }
            return stored.kind() == Kind.TEXT ? value : read;
        }
        RexNode settled = stored.kind() == Kind.TEXT ? value : Casts.settled(value);
        DataType type = Types.of(settled.getType());
        boolean fits = meant.kind() == Kind.TEXT
                || type.kind() == meant.kind()
                || type.kind() == stored.kind()
                || (type.isNumber() && meant.isNumber())
                || (type.isTemporal() && meant.isTemporal());
        if (!fits) {
            throw refusal("The column " + column.getName() + " is of type " + meant + ", and this is of type " + type
                    + ". A CAST can convert it.");
        }
        if (isConstant && Literals.value(value) instanceof BigDecimal number) {
            refuseRounding(number, meant, column);
        }
        return Expressions.cast(type.kind() == Kind.TEXT ? settled : Expressions.cast(settled, meant), stored);
    }

    private static void refuseRounding(BigDecimal number, DataType type, RelDataTypeField column) {
        if ((type.isInteger() || type.kind() == Kind.DECIMAL)
                && number.stripTrailingZeros().scale() > type.scale()) {
            throw refusal("The column " + column.getName() + " is of type " + type + ", which would round this value.");
        }
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(values.keySet());
    }

    @Override
    public ImmutableBitSet reads() {
        return values.values().stream().map(RuleFormulas::columns).reduce(writes(), ImmutableBitSet::union);
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Cells rows = attempt.rows();
        Map<Integer, RexNode> worked = new TreeMap<>(Maps.transformValues(values, rows::over));
        worked.forEach((column, value) -> rows.set(column, attempt.open(), value, real(confidence)));
        return FALSE;
    }
}
