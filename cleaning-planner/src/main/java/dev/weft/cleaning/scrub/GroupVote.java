package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.sortableIdentity;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.any;
import static dev.weft.cleaning.scrub.RuleFormulas.identities;
import static dev.weft.cleaning.scrub.RuleFormulas.isTrue;

import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** How the rows of each group stand to the value that a {@link Dependency} expects of them. */
record GroupVote(Dependency dependency, Cells rows, RexNode scope, List<RexNode> group, Winner winner, RexNode violated)
        implements Judgement {
    /**
     * The value that a group should have. Each part may be NULL for a group that agrees.
     *
     * @param value as one of its rows spells it
     */
    record Winner(RexNode value, RexNode identity, RexNode share, RexNode isTied) {
        RexNode isOpposedBy(RexNode cell) {
            return isTrue(and(
                    call("is not null", cell), any(Stream.of(isTied, call("<>", sortableIdentity(cell), identity)))));
        }
    }

    @Override
    public RexNode stillViolated() {
        // A repair of the left side has moved rows to other groups.
        return identities(rows, dependency.determinants()).equals(group)
                ? winner.isOpposedBy(rows.values().get(dependency.dependent()))
                : dependency.judge(rows, scope).violated();
    }
}
