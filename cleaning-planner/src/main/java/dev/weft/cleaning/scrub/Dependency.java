package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.sortableIdentity;
import static dev.weft.cleaning.scrub.RuleFormulas.allPresent;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.identities;
import static dev.weft.cleaning.scrub.RuleFormulas.over;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;
import static dev.weft.cleaning.scrub.RuleFormulas.where;
import static org.apache.calcite.sql.fun.SqlStdOperatorTable.MIN;

import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Rows that are equal in some columns are equal in another. The rows that differ from their group's most frequent value
 * break it, and all do where two values are as frequent. A row with a NULL on either side takes no part.
 *
 * @param retained the row whose value counts in place of the most frequent
 */
public record Dependency(ImmutableBitSet determinants, int dependent, Optional<Retained> retained)
        implements Constraint {
    public Dependency {
        if (determinants.get(dependent)) {
            throw refusal("A column cannot be on both sides of DEPENDS.");
        }
    }

    @Override
    public ImmutableBitSet subjects() {
        return ImmutableBitSet.of(dependent);
    }

    @Override
    public ImmutableBitSet reads() {
        return determinants.set(dependent).union(retained.map(Retained::reads).orElse(ImmutableBitSet.of()));
    }

    @Override
    public Optional<ImmutableBitSet> group() {
        return Optional.of(determinants);
    }

    @Override
    public Judgement judge(Cells rows, RexNode scope) {
        List<RexNode> group = identities(rows, determinants);
        RexNode value = rows.values().get(dependent);
        RexNode votes = and(scope, allPresent(group), call("is not null", value));
        GroupVote.Winner winner = retained.map(row -> retainedValue(rows, row, group, votes))
                .orElseGet(() -> Majority.of(rows, group, value, votes));
        return new GroupVote(this, rows, scope, group, winner, rows.condition(and(votes, winner.isOpposedBy(value))));
    }

    private GroupVote.Winner retainedValue(Cells rows, Retained row, List<RexNode> group, RexNode votes) {
        RexNode chosen = where(
                row.among(rows, group, votes), sortableIdentity(rows.values().get(dependent)));
        RexNode value = rows.field(over(rows, group, MIN, chosen));
        return new GroupVote.Winner(value, value, real(1), FALSE);
    }
}
