package dev.weft.mediator.declare.match;

import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.job.MatchJob;
import dev.weft.cleaning.entity.job.Standing;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.PairIds;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A learned match on its rows as they were read, with the answers in force. It holds the rows, so do not keep it. */
public record LearnedMatch(String name, PairIds ids, MatchTerms terms, MatchJob job, Ballots ballots) {
    /** Every pair of every cluster. */
    ScoredPairs pairs() {
        return job.result(ballots.labels());
    }

    /** What was compared and found, in sentences. */
    List<String> describe() {
        Standing standing = job.standing(ballots.labels());
        List<String> lines = new ArrayList<>();
        String compared = standing.compared().stream().map(Attribute::name).collect(Collectors.joining(", "));
        lines.add(
                compared.isEmpty()
                        ? "Weft found no columns that say the same thing, and leaves out row keys."
                                + " COMPARE, or --compare LEFT=RIGHT, names any two."
                        : "It compares " + compared + ".");
        if (ballots.rows().corpus().links() && standing.pairs() > 0) {
            lines.add("The rows match "
                    + standing.cardinality().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                    + (terms.cardinality().isPresent() ? ", as you said." : ", as far as Weft can tell."));
        }
        lines.add(standing.verdict()
                .whyEmpty()
                .orElseGet(() -> String.format(
                        Locale.ROOT,
                        "Pairs found: %,d, among %,d rows.",
                        standing.pairs(),
                        ballots.rows().corpus().size())));
        lines.addAll(ballots.notes(name));
        return lines;
    }
}
