package dev.weft.linkage.link;

import dev.weft.linkage.link.candidate.Containment;
import dev.weft.linkage.link.model.Feature;
import dev.weft.linkage.link.model.Features;
import dev.weft.linkage.link.name.NameWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A candidate that was measured, and what is thought of it.
 *
 * @param keyRepeats whether the key is only nearly unique
 */
record Inclusion(Ends ends, boolean declared, boolean keyRepeats, Overlap overlap, Features features, double score) {
    static final double LIKELY = 0.5;
    private static final double NAMED = 0.35;
    private static final double FEW_KEYS = 0.1;

    /** Misspellings of keys that are in use cover nothing new, but a column in another case has only near values. */
    static Containment containment(Overlap overlap) {
        long near = overlap.nearRows() > overlap.matchedRows() ? overlap.nearValues() : 0;
        return new Containment(overlap.inclusion(), overlap.matchedValues() + near);
    }

    /** Whether both ends are one attribute of different things, as a few first names are found in any long list of them. */
    boolean sharesAnAttribute() {
        return keyRepeats
                && features.get(Feature.KEY_RANK) == 0
                && features.get(Feature.NAME) < NAMED
                && features.get(Feature.COVERAGE) < FEW_KEYS
                && NameWords.of(ends.columns().get(0))
                        .words()
                        .equals(NameWords.of(ends.key().get(0)).words());
    }

    Link asForeignKey() {
        return toLink(LinkKind.FOREIGN_KEY, score, reasons());
    }

    Link asInclusion(String objection) {
        // However good it looked alone, what was turned down is not the likelier reading.
        return toLink(LinkKind.INCLUSION, score < LIKELY ? score : score * LIKELY, reasons() + "; " + objection);
    }

    private Link toLink(LinkKind kind, double shown, String why) {
        return new Link(kind, ends.from(), ends.columns(), ends.to(), ends.key(), declared, shown, overlap, why);
    }

    private String reasons() {
        List<String> reasons = new ArrayList<>();
        if (declared) {
            reasons.add("declared in the store");
        }
        reasons.add(overlap.inWords());
        if (!declared) {
            sign().ifPresent(reasons::add);
            long percent = Math.round(100 * features.get(Feature.COVERAGE));
            reasons.add("uses " + (percent == 0 ? "under 1" : percent) + "% of the keys");
        }
        return String.join("; ", reasons);
    }

    /** The plainest sign that the columns refer to the key. */
    private Optional<String> sign() {
        double name = features.get(Feature.NAME);
        if (name >= NAMED) {
            return Optional.of(name >= 0.75 ? "names agree" : "names are alike");
        }
        if (features.get(Feature.ROOTS) > 0) {
            return Optional.of("forms a hierarchy");
        }
        if (features.get(Feature.ROLE_NAME) > 0) {
            return Optional.of("named like a role that those rows can fill");
        }
        if (features.get(Feature.RARITY) >= 0.5) {
            return Optional.of("unlikely by chance");
        }
        return features.get(Feature.UNCLAIMED) >= 0.5
                ? Optional.of("no other column is named after that table")
                : Optional.empty();
    }
}
