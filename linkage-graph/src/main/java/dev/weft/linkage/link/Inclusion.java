package dev.weft.linkage.link;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** A candidate that was measured, and what is thought of it. */
record Inclusion(Candidate.Ends ends, boolean declared, Overlap overlap, Features features) {
    static final double LIKELY = 0.5;

    double score() {
        return declared ? 1 : LinkScorer.score(features);
    }

    Link asForeignKey() {
        return toLink(LinkKind.FOREIGN_KEY, score(), reasons());
    }

    Link asInclusion(String objection) {
        // However good it looked alone, what was turned down is not the likelier reading.
        return toLink(LinkKind.INCLUSION, score() < LIKELY ? score() : score() * LIKELY, reasons() + "; " + objection);
    }

    private Link toLink(LinkKind kind, double score, String why) {
        return new Link(kind, ends.from(), ends.columns(), ends.to(), ends.key(), declared, score, overlap, why);
    }

    private String reasons() {
        List<String> reasons = new ArrayList<>();
        if (declared) {
            reasons.add("declared in the store");
        }
        if (overlap.danglingRows() > 0) {
            reasons.add(String.format(Locale.ROOT, "%,d of %,d rows match", overlap.matchedRows(), overlap.rows()));
        } else {
            reasons.add(overlap.rows() == 0 ? "no row uses it" : "all rows match");
        }
        if (!declared) {
            if (features.name() >= 0.35) {
                reasons.add(features.name() >= 0.75 ? "names agree" : "names are alike");
            } else if (features.hierarchy() > 0) {
                reasons.add("forms a hierarchy");
            } else if (features.rarity() >= 0.5) {
                reasons.add("unlikely by chance");
            } else if (features.unclaimed() > 0) {
                reasons.add("nothing else refers to that table");
            }
            reasons.add("uses " + Math.round(100 * features.coverage()) + "% of the keys");
        }
        return String.join("; ", reasons);
    }
}
