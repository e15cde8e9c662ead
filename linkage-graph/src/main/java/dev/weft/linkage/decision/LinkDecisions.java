package dev.weft.linkage.decision;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.link.Overlap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The decisions in force.
 *
 * @param all oldest first. The last word on a pair of columns replaces all earlier ones.
 */
public record LinkDecisions(List<LinkDecision> all) {
    public static final LinkDecisions NONE = new LinkDecisions(List.of());

    private static final double OVERRULED = 0.4;

    public LinkDecisions {
        all = List.copyOf(byColumns(all).values());
    }

    public boolean rejects(TableName table, ForeignKey key) {
        var pairs = new LinkDecision(false, table, key.columns(), key.target(), key.targetColumns()).pairs();
        return all.stream()
                .anyMatch(decision -> !decision.holds() && decision.pairs().equals(pairs));
    }

    /**
     * The links as the user would have them: those that hold first, as certain, then the others in their order.
     *
     * @param measure counts a link that is not among those found; empty if its columns are gone
     */
    public List<Link> applyTo(List<Link> found, Function<LinkDecision, Optional<Overlap>> measure) {
        if (all.isEmpty()) {
            return found;
        }
        var byColumns = byColumns(all);
        List<LinkDecision> holding = all.stream().filter(LinkDecision::holds).toList();
        Map<LinkDecision, Link> confirmed = new HashMap<>();
        List<Link> others = new ArrayList<>();
        for (Link link : found) {
            LinkDecision decision = byColumns.get(LinkDecision.pairs(link));
            if (decision == null || (decision.holds() && !link.kind().joins())) {
                others.add(isOverruled(link, holding) ? overruled(link) : link);
            } else if (decision.holds() && decision.leavesSameColumns(link)) {
                confirmed.merge(
                        decision,
                        link,
                        (one, other) ->
                                other.overlap().matchedRows() > one.overlap().matchedRows() ? other : one);
            }
        }
        Stream<Link> certain = holding.stream()
                .flatMap(decision -> Optional.ofNullable(confirmed.get(decision))
                        .map(link -> certain(link))
                        .or(() -> measure.apply(decision).map(overlap -> added(decision, overlap)))
                        .stream());
        return Stream.concat(certain, others.stream()).toList();
    }

    private static Map<Set<Set<ColumnName>>, LinkDecision> byColumns(List<LinkDecision> decisions) {
        Map<Set<Set<ColumnName>>, LinkDecision> last = new LinkedHashMap<>();
        decisions.forEach(decision -> last.put(decision.pairs(), decision));
        return last;
    }

    /** Columns refer to one key, so a guess gives way to the user's choice of another. */
    private static boolean isOverruled(Link link, List<LinkDecision> holding) {
        return link.kind() == LinkKind.FOREIGN_KEY
                && !link.declared()
                && holding.stream().anyMatch(decision -> decision.leavesSameColumns(link));
    }

    private static Link overruled(Link link) {
        return link.as(
                LinkKind.INCLUSION,
                OVERRULED,
                link.overlap().inWords() + "; a user chose another link for these columns");
    }

    private static Link certain(Link link) {
        LinkKind kind = link.kind().isTyped() ? link.kind() : LinkKind.FOREIGN_KEY;
        return link.as(kind, 1, "confirmed by a user; " + link.overlap().inWords());
    }

    private static Link added(LinkDecision decision, Overlap overlap) {
        return new Link(
                LinkKind.FOREIGN_KEY,
                decision.fromTable(),
                decision.fromColumns(),
                decision.toTable(),
                decision.toColumns(),
                false,
                1,
                overlap,
                "added by a user" + (overlap.equals(Overlap.NONE) ? "" : "; " + overlap.inWords()));
    }
}
