package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.match.Forecast;
import dev.weft.cleaning.match.Match;
import dev.weft.cleaning.match.Pass;
import dev.weft.cleaning.match.Similarity;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Declaration;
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
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The body of {@code CREATE MATCH}.
 *
 * <pre>
 * ON relation [a] [KEY (columns)] [, relation [b] [KEY (columns)]]
 * SIMILARITY expression THRESHOLD number [WHERE condition]
 * [BLOCK BY (keys) | SORT BY (keys) WINDOW number]...
 * [CLUSTER BY TRANSITIVE CLOSURE | CLUSTER BY STABLE MATCHING]
 * </pre>
 */
public final class MatchDeclaration implements Declaration, Matching {
    private static final int MOST_PASSES = 16;
    private static final int PAIR_FIELDS = 3;

    private final List<Input> sides = new ArrayList<>();
    private final Phrase score;
    private final double threshold;
    private final Optional<Phrase> condition;
    private final List<PassClause> passes = new ArrayList<>();
    private final Match.Clustering clustering;

    public MatchDeclaration(Clauses clauses) {
        this(Input.first(clauses), clauses);
    }

    /** Parses what follows the first input. */
    public MatchDeclaration(Input left, Clauses clauses) {
        Input right = clauses.accept(",") ? Input.parse(clauses, "b") : new Input(left.relation(), "b", List.of());
        if (left.alias().equalsIgnoreCase(right.alias())) {
            throw left.relation()
                    .error("Both rows of a pair would be called " + left.alias()
                            + ". They are a and b unless you name them.");
        }
        sides.addAll(List.of(left, right));
        clauses.expect("similarity");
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
    public List<String> parts(Binding binding) {
        return List.of("", "pairs", "clusters");
    }

    @Override
    public RelNode bind(String part, Binding binding) {
        Match match = match(binding);
        if (part.equals("clusters")) {
            return match.clusters();
        }
        RelBuilder b = Plans.on(match.pairs());
        List<RexNode> fields = new ArrayList<>(b.fields().subList(0, PAIR_FIELDS));
        int field = PAIR_FIELDS;
        for (int side = 0; side < 2 && !part.isEmpty(); side++) {
            Input input = sides.get(side);
            for (String column : binding.rows(input.relation()).getRowType().getFieldNames()) {
                // Most often the key, and then left_id says the same.
                if (!column.equals("id")
                        || !isKeyedById(
                                inputs(binding).get(side % match.inputs().size()), binding)) {
                    fields.add(b.field(field));
                }
                field++;
            }
        }
        return b.project(fields).build();
    }

    private static boolean isKeyedById(Input input, Binding binding) {
        List<String> key = input.key().isEmpty()
                ? input.table(binding)
                        .map(table -> binding.key(table).columns())
                        .orElse(List.of())
                : input.key().stream().map(Phrase::text).toList();
        return key.equals(List.of("id"));
    }

    @Override
    public List<String> tryOut(Binding binding) {
        return Forecast.of(match(binding), binding.runner()).describe();
    }

    /** One relation that is named twice, as in a join with itself, is one input. */
    private List<Input> inputs(Binding binding) {
        Input left = sides.get(0);
        Input right = sides.get(1);
        if (!left.isSame(right, binding)) {
            return sides;
        }
        List<List<String>> keys = sides.stream()
                .map(side -> side.key().stream().map(Phrase::text).toList())
                .filter(key -> !key.isEmpty())
                .distinct()
                .toList();
        if (keys.size() > 1) {
            throw right.key().get(0).error("Both sides are the same rows, so they take one KEY.");
        }
        return List.of(left.key().isEmpty() && !right.key().isEmpty() ? right : left);
    }

    @Override
    public Match match(Binding binding) {
        List<RelNode> inputs =
                inputs(binding).stream().map(input -> input.withIds(binding)).toList();
        List<Map.Entry<String, RelDataType>> rows = sides.stream()
                .map(side ->
                        Map.entry(side.alias(), binding.rows(side.relation()).getRowType()))
                .toList();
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

    private static RexNode ofPair(Phrase phrase, List<Map.Entry<String, RelDataType>> rows, Binding binding) {
        RexNode term = binding.expression(phrase, rows);
        if (SubQuery.occursIn(term)) {
            throw phrase.error(
                    "A sub-query would run for every pair. Join what it gives to the input instead, in a view.");
        } else if (!RexUtil.isDeterministic(term)) {
            throw phrase.error("A match must find the same pairs each time, so this cannot be random.");
        }
        return term;
    }

    @Override
    public List<String> aliases(Binding binding) {
        return inputs(binding).stream().map(Input::alias).toList();
    }

    @Override
    public List<RowKey> keys(Binding binding) {
        return inputs(binding).stream().map(input -> input.rowKey(binding)).toList();
    }

    @Override
    public List<Optional<TableName>> tables(Binding binding) {
        return inputs(binding).stream().map(input -> input.table(binding)).toList();
    }
}
