package dev.weft.mediator.suggest;

import dev.weft.mediator.suggest.Shortlist.Violation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.calcite.util.Util;

/**
 * A proposal with what it finds.
 *
 * @param isUnsafe whether its repair was taken away, since it would change values that may be true
 */
record Tried(ProposedRule proposal, boolean isUnsafe, List<Violation> violations) {
    /** Makes one rule of the dependencies that share a left side, and either all repair or all do not. */
    static List<Tried> merged(List<Tried> rules) {
        Map<Object, Tried> merged = new LinkedHashMap<>();
        for (Tried rule : rules) {
            ProposedRule proposal = rule.proposal;
            merged.merge(
                    proposal.kind() == ProposedRule.Kind.DEPENDENCY
                            ? List.of(proposal.columns().get(0), rule.repairs())
                            : proposal,
                    rule,
                    Tried::and);
        }
        return List.copyOf(merged.values());
    }

    boolean repairs() {
        return changes() > 0;
    }

    long changes() {
        return rows(true);
    }

    long flags() {
        return rows(false);
    }

    String why() {
        return proposal.why()
                + (isUnsafe ? " It only flags, since a repair would change values that may be true." : "");
    }

    private long rows(boolean changed) {
        return violations.stream()
                .filter(it -> (it.newValue() != null) == changed)
                .map(Violation::row)
                .distinct()
                .count();
    }

    private Tried and(Tried other) {
        List<String> right = Stream.concat(Util.skip(proposal.columns()).stream(), Stream.of(other.proposal.subject()))
                .toList();
        return new Tried(
                ProposedRule.dependency(proposal.columns().get(0), right),
                isUnsafe || other.isUnsafe,
                Stream.concat(violations.stream(), other.violations.stream()).toList());
    }
}
