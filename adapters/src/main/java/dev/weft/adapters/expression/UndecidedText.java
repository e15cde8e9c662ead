package dev.weft.adapters.expression;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.type.Undecided;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;

/** Refuses to use {@link Undecided} text as a number or a date, which would be a guess. */
public final class UndecidedText {
    /** A number or date in the plain spelling, which stored text does not equal even where it means the same. */
    private static final Pattern PLAIN_VALUE =
            Pattern.compile("(?s)(?![+-]?[1-9]\\d{0,2}\\.\\d{3}$)([+-]?\\d+(\\.\\d+)?|\\d{4}-\\d.*)");

    private UndecidedText() {}

    /** Fails with the cause if the value is undecided. */
    static void refuse(RexNode value) {
        Undecided.refuse(value.getType());
    }

    /** Fails if the value is undecided, and the type is a number, a date or a time. */
    public static void refuseCast(RexNode value, DataType to) {
        if (to.isNumber() || to.isTemporal() || to.kind() == Kind.TIME) {
            refuse(value);
        }
    }

    /** Fails if one side is undecided, and the other is meant as a number or a date although it is text. */
    static void refuseEquality(List<RexNode> sides) {
        if (sides.stream().anyMatch(UndecidedText::isMeantAsValue)) {
            sides.forEach(UndecidedText::refuse);
        }
    }

    private static boolean isMeantAsValue(RexNode side) {
        return Types.asMostly(side.getType()).isPresent()
                || (Casts.isQuoted(side)
                        && Literals.value(side) instanceof String text
                        && PLAIN_VALUE.matcher(text.strip()).matches());
    }
}
