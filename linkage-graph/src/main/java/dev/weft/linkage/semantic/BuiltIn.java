package dev.weft.linkage.semantic;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** One of Weft's own types, put together from functions. */
record BuiltIn(
        String name,
        String family,
        Hints hints,
        Predicate<String> test,
        Predicate<Clues> evidence,
        UnaryOperator<RexNode> normal,
        @Nullable UnaryOperator<RexNode> order,
        boolean identifies)
        implements SemanticType {

    static BuiltIn of(String name, Hints hints, Predicate<String> test, UnaryOperator<RexNode> normal) {
        return new BuiltIn(name, name, hints, test, column -> true, normal, null, true);
    }

    /** A type whose values match one pattern, in Java and on the engine alike. */
    static BuiltIn matching(String name, Hints hints, String pattern, UnaryOperator<RexNode> normal) {
        return of(
                name,
                hints,
                Pattern.compile(pattern).asMatchPredicate(),
                text -> Forms.when(Forms.matches(text, pattern), normal.apply(text)));
    }

    BuiltIn given(Predicate<Clues> clues) {
        return new BuiltIn(name, family, hints, test, clues, normal, order, identifies);
    }

    /** This type, ordered by a function of its normal form. */
    BuiltIn orderedBy(UnaryOperator<RexNode> position) {
        return new BuiltIn(name, family, hints, test, evidence, normal, position, identifies);
    }

    BuiltIn asMeasure() {
        return new BuiltIn(name, family, hints, test, evidence, normal, order, false);
    }

    /** A type of the same family, for the columns that show more. */
    BuiltIn narrowed(String narrowName, Predicate<Clues> clues) {
        return new BuiltIn(narrowName, family, hints, test, evidence.and(clues), normal, order, identifies);
    }

    @Override
    public boolean fits(String value) {
        return test.test(value);
    }

    @Override
    public boolean suits(Clues column) {
        return evidence.test(column);
    }

    @Override
    public RexNode normalForm(RexNode text) {
        return normal.apply(text);
    }

    @Override
    public Optional<RexNode> position(RexNode text) {
        return Optional.ofNullable(order).map(position -> position.apply(normalForm(text)));
    }
}
