package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;

/**
 * One turn on the way through a tree.
 *
 * @param feature a place in the table of features
 * @param atMost whether it holds for codes up to the bound, or for those above
 * @param ifMissing whether it holds where the feature is missing
 */
public record Condition(int feature, int bound, boolean atMost, boolean ifMissing) {
    public boolean holds(int code) {
        return code == FeatureTable.MISSING ? ifMissing : (code <= bound) == atMost;
    }

    Condition opposite() {
        return new Condition(feature, bound, !atMost, !ifMissing);
    }
}
