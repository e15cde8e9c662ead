package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Chooses the candidates whose labels would teach most. */
public final class Questions {
    private Questions() {}

    /**
     * The places of the next candidates to ask about, the most useful first.
     *
     * @param passed pairs that are not to be asked, such as those with a label
     */
    public static int[] next(FeatureTable table, ScoredPairs chances, PairList passed, int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed * 31 + passed.size());
        PairList pairs = chances.pairs();
        int[] ranked = IntStream.range(0, pairs.size())
                .filter(at -> passed.indexOf(pairs.left(at), pairs.right(at)) < 0)
                .mapToLong(at -> (long) Float.floatToIntBits(Math.abs(chances.score(at) - 0.5f)) << 32 | at)
                .sorted()
                .mapToInt(key -> (int) key)
                .toArray();
        int size = Math.min(ranked.length, (int) (Knobs.get("pool", 5) * count));
        Rows rows = new Rows(table, chances);
        int[][] codes =
                IntStream.range(0, size).mapToObj(at -> rows.row(ranked[at])).toArray(int[][]::new);
        double[] nearest = new double[size];
        Arrays.fill(nearest, 1e9);
        List<Integer> chosen = new ArrayList<>();
        double pow = Knobs.get("pow", 1);
        while (chosen.size() < Math.min(count, size)) {
            int best = -1;
            double most = -1;
            for (int at = 0; at < size; at++) {
                double p = chances.score(ranked[at]);
                double worth = nearest[at] < 0 ? -1 : Math.pow(Math.min(p, 1 - p) + 0.01, pow) * nearest[at];
                if (worth > most) {
                    most = worth;
                    best = at;
                }
            }
            chosen.add(ranked[best]);
            nearest[best] = -1;
            for (int at = 0; at < size; at++) {
                double distance = 0;
                for (int f = 0; f < table.width(); f++) {
                    int a = codes[at][f];
                    int b = codes[best][f];
                    distance += (a == 255) != (b == 255) ? 64 : Math.abs(a - b);
                }
                nearest[at] = Math.min(nearest[at], distance);
            }
        }
        return chosen.stream().mapToInt(at -> at).toArray();
    }
}
