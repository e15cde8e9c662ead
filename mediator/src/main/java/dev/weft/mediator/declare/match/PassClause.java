package dev.weft.mediator.declare.match;

import dev.weft.cleaning.match.Key;
import dev.weft.cleaning.match.Pass;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/**
 * {@code BLOCK BY (keys)} or {@code SORT BY (keys) WINDOW n}.
 *
 * @param window empty for blocking
 */
record PassClause(List<Phrase> keys, OptionalInt window) {
    static Optional<PassClause> parse(Clauses clauses) {
        boolean sorts = clauses.accept("sort", "by");
        if (!sorts && !clauses.accept("block", "by")) {
            return Optional.empty();
        }
        List<Phrase> keys = clauses.list(clauses::expression);
        if (!sorts) {
            return Optional.of(new PassClause(keys, OptionalInt.empty()));
        }
        clauses.expect("window");
        return Optional.of(new PassClause(keys, OptionalInt.of(clauses.wholeNumber(2, Pass.Neighbourhood.WIDEST))));
    }

    /** @param sides the name and the columns of each row of a pair */
    Pass bind(List<Map.Entry<String, RelDataType>> sides, boolean links, Binding binding) {
        List<Key> bound =
                keys.stream().map(key -> key(key, sides, links, binding)).toList();
        List<String> written = keys.stream().map(Phrase::text).toList();
        return window.isPresent()
                ? new Pass.Neighbourhood(bound, written, window.getAsInt())
                : new Pass.Blocking(bound, written);
    }

    /** A key is an expression that both rows can work out, or an equality between one on each. */
    private static Key key(Phrase phrase, List<Map.Entry<String, RelDataType>> sides, boolean links, Binding binding) {
        boolean namesRight = phrase.qualifies(sides.get(1).getKey());
        Key key;
        if (namesRight && phrase.qualifies(sides.get(0).getKey())) {
            key = equality(
                    phrase,
                    binding.expression(phrase, sides),
                    sides.get(0).getValue().getFieldCount());
        } else {
            String alias = sides.get(namesRight ? 1 : 0).getKey();
            List<RexNode> each = sides.stream()
                    .map(side -> binding.expression(phrase, List.of(Map.entry(alias, side.getValue()))))
                    .toList();
            key = Key.between(each.get(0), each.get(1));
        }
        if (!links && !key.left().equals(key.right())) {
            throw phrase.error("Within one table, both rows of a pair must have the same key.");
        } else if (!RexUtil.isDeterministic(key.left()) || !RexUtil.isDeterministic(key.right())) {
            throw phrase.error("A key must be the same each time, so it cannot be random.");
        } else if (RelOptUtil.InputFinder.bits(List.of(key.left(), key.right()), null)
                .isEmpty()) {
            throw phrase.error("This key is the same for every row. Name a column.");
        }
        return new Key(binding.typed(key.left(), List.of()), binding.typed(key.right(), List.of()));
    }

    private static Key equality(Phrase phrase, RexNode term, int width) {
        if (term instanceof RexCall call && call.isA(SqlKind.EQUALS)) {
            for (int first = 0; first < 2; first++) {
                RexNode left = call.getOperands().get(first);
                RexNode right = call.getOperands().get(1 - first);
                if (RelOptUtil.InputFinder.bits(left).length() <= width
                        && RelOptUtil.InputFinder.bits(right).nextSetBit(0) >= width) {
                    return Key.between(left, RexUtil.shift(right, -width));
                }
            }
        }
        throw phrase.error(
                "A key is an expression on one row, or an equality such as a.zip = b.postcode. Other conditions go in WHERE.");
    }
}
