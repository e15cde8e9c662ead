package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.scrub.RuleFormulas.allPresent;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.identities;
import static dev.weft.cleaning.scrub.RuleFormulas.not;

import dev.weft.adapters.expression.Literals;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * No two rows are equal in these columns. As in SQL, a row with a NULL in one of them passes.
 *
 * @param retained the one of some equal rows that does not break it; without it they all do
 */
public record Unique(ImmutableBitSet subjects, Optional<Retained> retained) implements Constraint {
    @Override
    public ImmutableBitSet reads() {
        return subjects.union(retained.map(Retained::reads).orElse(ImmutableBitSet.of()));
    }

    @Override
    public Optional<ImmutableBitSet> group() {
        return Optional.of(subjects);
    }

    @Override
    public Judgement judge(Cells rows, RexNode scope) {
        List<RexNode> values = identities(rows, subjects);
        RexNode takesPart = and(scope, allPresent(values));
        RexNode violated = retained.map(row -> and(takesPart, not(row.among(rows, values, takesPart))))
                .orElseGet(() -> isRepeated(rows, scope));
        return Judgement.of(rows.condition(violated), () -> isRepeated(rows, scope));
    }

    private RexNode isRepeated(Cells rows, RexNode scope) {
        List<RexNode> values = identities(rows, subjects);
        RelBuilder b = Summaries.of(rows, scope, values);
        b.aggregate(b.groupKey(b.fields()), b.count());
        b.filter(call(">", b.field(values.size()), Literals.integer(1)));
        return and(
                scope,
                call("is not null", Summaries.join(rows, values, b.build()).get(0)));
    }
}
