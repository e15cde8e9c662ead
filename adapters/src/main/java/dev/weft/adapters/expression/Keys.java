package dev.weft.adapters.expression;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.adapters.expression.Expressions.typeOf;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.type.CommonType;
import dev.weft.adapters.type.Types;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** What to group and sort by, for the values that travel as text and do not compare as text: JSON and mostly-text. */
public final class Keys {
    private Keys() {}

    /** A value of the same type, spelt so that equal values are equal as text. Any other value as it is. */
    public static RexNode identity(RexNode value) {
        if (typeOf(value).kind() == Kind.JSON) {
            return JsonFunctions.identity(value);
        }
        refuseJson(value, "Comparing arrays of JSON values is not supported.");
        return Types.asMostly(value.getType()).isEmpty()
                ? value
                : Casts.cast(normalText(value, CommonType.intended(value.getType())), value.getType());
    }

    /** What a value sorts by. Mostly-numbers and mostly-dates sort as what they mostly are. */
    public static RexNode order(RexNode value) {
        refuseJson(value, "Ordering JSON values is not supported. Take a value out with ->>, and cast it.");
        return Casts.settled(value);
    }

    /** Mostly-text with each value that fits spelt as this type prints it. */
    static RexNode normalText(RexNode mostly, RelDataType type) {
        RexNode normal = Expressions.cast(Casts.cast(Casts.fitting(mostly), type), DataType.TEXT);
        RexNode stored = Expressions.cast(mostly, DataType.TEXT);
        if (Types.of(type).kind() != Kind.DOUBLE) {
            return call("coalesce", normal, stored);
        }
        // Numbers too long for a decimal would become one double, so they only lose the zeros at their end.
        RexNode trimmed =
                call("regexp_replace", stored, Literals.text("(?:\\.0*|(\\.\\d*[1-9])0*)$"), Literals.text("\\1"));
        return call(
                "case", call("~", stored, Literals.text("^-?[\\d.]{39,}$")), trimmed, call("coalesce", normal, stored));
    }

    private static void refuseJson(RexNode value, String message) {
        DataType type = typeOf(value);
        if ((type.kind() == Kind.ARRAY ? type.elementType() : type).kind() == Kind.JSON) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, message);
        }
    }
}
