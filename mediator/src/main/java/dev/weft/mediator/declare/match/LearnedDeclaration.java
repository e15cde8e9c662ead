package dev.weft.mediator.declare.match;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.job.MatchJob;
import dev.weft.cleaning.match.Identified;
import dev.weft.cleaning.match.Learned;
import dev.weft.cleaning.match.Match;
import dev.weft.mediator.declare.Binding;
import dev.weft.mediator.declare.Learning;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.LabelledInput;
import dev.weft.mediator.labels.PairIds;
import dev.weft.mediator.sql.syntax.Clauses;
import java.util.List;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The body of a {@code CREATE MATCH} that learns.
 *
 * <pre>
 * ON relation [a] [KEY (columns)] [, relation [b] [KEY (columns)]]
 * LEARN [ONE TO ONE | ONE TO MANY | MANY TO ONE | MANY TO MANY]
 * [COMPARE (a.column = b.column, ...)] [IGNORE (columns)] [BUDGET number] [SEED number]
 * </pre>
 */
public final class LearnedDeclaration implements MatchDeclaration {
    private final Sides sides;
    private final LearnClause options;

    private record Bound(Match match, PairIds ids, MatchTerms terms) {}

    LearnedDeclaration(Sides sides, Clauses clauses) {
        this.sides = sides;
        options = new LearnClause(clauses);
    }

    @Override
    public Sides sides() {
        return sides;
    }

    @Override
    public Match match(Binding binding) {
        return bound(binding, learned -> {}).match();
    }

    @Override
    public RelNode pairsOfClusters(boolean withColumns, Binding binding, Consumer<LearnedMatch> reader) {
        return sides.pairs(bound(binding, reader).match().pairsOfClusters(), withColumns, binding);
    }

    private Bound bound(Binding binding, Consumer<LearnedMatch> reader) {
        List<RelNode> inputs = sides.withIds(binding);
        List<ImmutableBitSet> columns = options.columns(sides, binding);
        int width = sides.rows(binding).get(0).getValue().getFieldCount();
        MatchTerms terms = options.terms(sides, binding, columns);
        PairIds ids = new PairIds(idType(inputs.get(0)), idType(inputs.get(inputs.size() - 1)));
        Match match = new Match(
                binding.name(),
                inputs,
                new Learned(
                        columns.get(0).union(columns.get(1).shift(width)),
                        binding.learning().types(),
                        records -> {
                            LearnedMatch learned = on(records, ids, terms, binding);
                            reader.accept(learned);
                            return learned.pairs();
                        }),
                List.of(),
                Match.Clustering.TRANSITIVE_CLOSURE);
        return new Bound(match, ids, terms);
    }

    private static DataType idType(RelNode input) {
        RelDataType row = input.getRowType();
        return Types.of(row.getFieldList().get(row.getFieldCount() - 1).getType());
    }

    /** Reads the rows as they are now, and lays the answers on them. */
    public LearnedMatch open(Binding binding) {
        Bound bound = bound(binding, learned -> {});
        return on(Identified.of(bound.match(), binding.runner()), bound.ids(), bound.terms(), binding);
    }

    private LearnedMatch on(Identified records, PairIds ids, MatchTerms terms, Binding binding) {
        Learning learning = binding.learning();
        List<LabelledInput> subjects = sides.inputs(binding).stream()
                .map(input ->
                        new LabelledInput(input.table(binding), input.relation().text(), input.rowKey(binding)))
                .toList();
        return new LearnedMatch(
                binding.name(),
                ids,
                terms,
                new MatchJob(records.corpus(), terms, learning.stagesOf(binding.name()), learning.work()),
                Ballots.of(learning.inForce().labels(), binding.name(), subjects, records));
    }

    @Override
    public List<String> tryOut(Binding binding) {
        return open(binding).describe();
    }
}
