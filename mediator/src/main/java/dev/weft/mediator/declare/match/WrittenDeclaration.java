package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.match.Forecast;
import dev.weft.cleaning.match.Match;
import dev.weft.cleaning.match.Pass;
import dev.weft.cleaning.match.Similarity;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.sql.syntax.Clauses;
import dev.weft.mediator.sql.syntax.Phrase;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The body of a {@code CREATE MATCH} that is written by hand.
 *
 * <pre>
 * ON relation [a] [KEY (columns)] [, relation [b] [KEY (columns)]]
 * SIMILARITY expression THRESHOLD number [WHERE condition]
 * [BLOCK BY (keys) | SORT BY (keys) WINDOW number]...
 * [CLUSTER BY TRANSITIVE CLOSURE | CLUSTER BY STABLE MATCHING]
 * </pre>
 */
final class WrittenDeclaration implements MatchDeclaration {
    private static final int MOST_PASSES = 16;

    private final Sides sides;
    private final Phrase score;
    private final double threshold;
    private final Optional<Phrase> condition;
    private final List<PassClause> passes = new ArrayList<>();
    private final Match.Clustering clustering;

    WrittenDeclaration(Sides sides, Clauses clauses) {
        this.sides = sides;
        if (!clauses.accept("similarity")) {
            throw clauses.expected("SIMILARITY or LEARN");
        }
        score = clauses.expression();
        if (!clauses.accept("threshold")) {
            throw clauses.expected(
                    "THRESHOLD and the least score of a pair, as in SIMILARITY jaro_winkler(a.name, b.name) THRESHOLD 0.9");
        }
        threshold = clauses.number("the least score of a pair").doubleValue();
        condition = clauses.accept("where") ? Optional.of(clauses.expression()) : Optional.empty();
        for (var pass = PassClause.parse(clauses); pass.isPresent(); pass = PassClause.parse(clauses)) {
            passes.add(pass.get());
            if (passes.size() > MOST_PASSES) {
                throw pass.get().keys().get(0).error("A match can have at most " + MOST_PASSES + " passes.");
            }
        }
        clustering = clustering(clauses);
    }

    private static Match.Clustering clustering(Clauses clauses) {
        if (!clauses.accept("cluster", "by") || clauses.accept("transitive", "closure")) {
            return Match.Clustering.TRANSITIVE_CLOSURE;
        } else if (clauses.accept("stable", "matching")) {
            return Match.Clustering.STABLE_MATCHING;
        }
        throw clauses.expected("TRANSITIVE CLOSURE or STABLE MATCHING");
    }

    @Override
    public Sides sides() {
        return sides;
    }

    @Override
    public List<String> tryOut(Binding binding) {
        return Forecast.of(match(binding), binding.runner()).describe();
    }

    @Override
    public Match match(Binding binding) {
        List<RelNode> inputs = sides.withIds(binding);
        List<Map.Entry<String, RelDataType>> rows = sides.rows(binding);
        List<Pass> bound = passes.stream()
                .map(pass -> pass.bind(rows, inputs.size() == 2, binding))
                .toList();
        return new Match(
                binding.name(),
                inputs,
                similarity(rows, binding),
                bound.isEmpty() ? List.of(Pass.ALL_PAIRS) : bound,
                clustering);
    }

    private Similarity similarity(List<Map.Entry<String, RelDataType>> rows, Binding binding) {
        RexNode value = ofPair(score, rows, binding);
        if (!Types.of(value.getType()).isNumber()) {
            throw score.error("SIMILARITY must be a number, and this is of type " + Types.name(value.getType())
                    + ". A condition goes in WHERE, after the THRESHOLD.");
        }
        ImmutableBitSet read = RelOptUtil.InputFinder.bits(value);
        int width = rows.get(0).getValue().getFieldCount();
        if (!read.isEmpty() && (read.length() <= width || read.nextSetBit(0) >= width)) {
            throw score.error("SIMILARITY reads only one row of a pair. Compare "
                    + rows.get(0).getKey() + " with " + rows.get(1).getKey() + ".");
        }
        RexNode test = Literals.of(true, DataType.BOOLEAN);
        if (condition.isPresent()) {
            test = ofPair(condition.get(), rows, binding);
            if (!Types.of(test.getType()).equals(DataType.BOOLEAN)) {
                throw condition
                        .get()
                        .error("WHERE must be true or false, and this is of type " + Types.name(test.getType()) + ".");
            }
        }
        return new Similarity(
                value, threshold, test, rows.stream().map(Map.Entry::getKey).toList());
    }

    private RexNode ofPair(Phrase phrase, List<Map.Entry<String, RelDataType>> rows, Binding binding) {
        RexNode term = binding.expression(phrase, rows);
        if (SubQuery.occursIn(term)) {
            throw phrase.error(
                    "A sub-query would run for every pair. Join what it gives to the input instead, in a view.");
        } else if (!RexUtil.isDeterministic(term)) {
            throw phrase.error("A match must find the same pairs each time, so this cannot be random.");
        }
        return binding.typed(
                term,
                List.of(
                        binding.rows(sides.left().relation()),
                        binding.rows(sides.right().relation())));
    }
}
