package dev.weft.cleaning.missing;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.inference.Spelling;
import dev.weft.adapters.type.Types;
import java.math.BigDecimal;
import java.time.LocalTime;
import java.time.temporal.Temporal;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;

/** Numbers and dates that stand for "missing", such as -999 or 1900-01-01. */
final class Sentinels {
    private Sentinels() {}

    /** The test for a word, unless no value of the type is spelt so. */
    static Optional<RexNode> equalTo(RexNode value, String word) {
        DataType type = Types.of(value.getType());
        Object read = Spelling.read(word);
        if (type.isNumber() && (read instanceof Long || read instanceof BigDecimal)) {
            return Optional.of(call("=", value, Literals.decimal(new BigDecimal(read.toString()))));
        }
        if (type.isTemporal() && read instanceof Temporal && !(read instanceof LocalTime)) {
            return Optional.of(call("=", value, Expressions.cast(Literals.text(word), DataType.TIMESTAMPTZ)));
        }
        boolean floating = type.equals(DataType.DOUBLE) || type.equals(DataType.REAL);
        return floating && word.equals("nan")
                ? Optional.of(call("=", value, Literals.quoted("NaN")))
                : Optional.empty();
    }
}
