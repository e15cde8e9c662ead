package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;

/** What the trees see of each candidate: the codes of its features, and last that of its guessed chance. */
record Rows(FeatureTable table, ScoredPairs guess) {
    int width() {
        return table.width() + 1;
    }

    int code(int feature, int pair) {
        return feature < table.width() ? table.code(feature, pair) : Math.round(guess.score(pair) * FeatureTable.FULL);
    }

    int[] row(int pair) {
        int[] codes = new int[width()];
        Arrays.setAll(codes, feature -> code(feature, pair));
        return codes;
    }
}
