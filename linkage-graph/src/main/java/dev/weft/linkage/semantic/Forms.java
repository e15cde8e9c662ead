package dev.weft.linkage.semantic;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Function;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The expressions that normal forms are made of. Patterns are in the syntax that Java and RE2 share. */
final class Forms {
    private Forms() {}

    /** A function of text that only the engine has. */
    static RexNode engine(String name, RexNode... operands) {
        return Function.call(name, Types.toCalcite(DataType.TEXT), List.of(operands));
    }

    static RexNode matches(RexNode text, String pattern) {
        return Function.call("matches_whole", Types.toCalcite(DataType.BOOLEAN), List.of(text, Literals.text(pattern)));
    }

    /** The value, or NULL unless the condition holds. */
    static RexNode when(RexNode condition, RexNode value) {
        return call("case", condition, value, Literals.untypedNull());
    }

    /** Replaces all matches. A replacement names groups as {@code \1}. */
    static RexNode replace(RexNode text, String pattern, String replacement) {
        return engine("regexp_replace", text, Literals.text(pattern), Literals.text(replacement), Literals.text("g"));
    }

    static RexNode without(RexNode text, String pattern) {
        return replace(text, pattern, "");
    }

    /** The piece between two separators, counted from 1. */
    static RexNode piece(RexNode text, String separator, int place) {
        return call("split_part", text, Literals.text(separator), Literals.integer(place));
    }

    static RexNode joined(RexNode first, RexNode second) {
        return call("||", first, second);
    }

    static RexNode lower(RexNode text) {
        return call("lower", text);
    }
}
