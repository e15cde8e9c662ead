package dev.weft.linkage.link;

/** Weighs {@link Features} into the chance that an inclusion is a foreign key: a logistic model with set weights. */
final class LinkScorer {
    private LinkScorer() {}

    static double score(Features features) {
        // A reference whose name points nowhere most likely means a table of its store that nothing else refers to.
        double orphan = features.unclaimed()
                * features.sameSource()
                * features.referenceName()
                * Math.min(1, 3 * features.coverage());
        double logOdds = -5.3
                - 6 * (1 - features.inclusion())
                + 1.5 * features.coverage()
                + 5 * features.name()
                + features.referenceName()
                + 3.5 * features.rarity()
                + 1.5 * features.rangeFit()
                + 2 * features.keyRank()
                - features.ownKey() * (5 - 2 * features.rarity())
                + features.hierarchy() * (0.5 + 1.5 * features.referenceName())
                + 0.3 * features.sameSource()
                - 3 * features.keyRefers()
                + 1.7 * orphan * (1 - features.ownKey());
        return 1 / (1 + Math.exp(-logOdds));
    }
}
