package dev.weft.cleaning.entity.forest;

import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * A sample of the candidates that covers every degree of sureness alike, on both sides of an even chance. A plain sample
 * would hold little but obvious pairs. The doubt halves from one stratum to the next.
 */
final class Strata {
    /** On each side. The last takes all that are surer. */
    private static final int DEGREES = 10;

    /** For each side, the places drawn from each stratum that has any. */
    private final int[][][] sides;

    /** Draws up to {@code size} pairs from each stratum, in one pass. */
    Strata(ScoredPairs chances, int size, SplittableRandom random) {
        int[][] drawn = new int[2 * DEGREES][size];
        int[] seen = new int[drawn.length];
        for (int pair = 0; pair < chances.pairs().size(); pair++) {
            float chance = chances.score(pair);
            int stratum = (chance > 0.5 ? DEGREES : 0) + Math.min(DEGREES - 1, -Math.getExponent(doubt(chance)));
            int place = seen[stratum] < size ? seen[stratum] : random.nextInt(seen[stratum] + 1);
            seen[stratum]++;
            if (place < size) {
                drawn[stratum][place] = pair;
            }
        }
        sides = IntStream.of(0, DEGREES)
                .mapToObj(first -> IntStream.range(first, first + DEGREES)
                        .filter(stratum -> seen[stratum] > 0)
                        .mapToObj(stratum -> Arrays.copyOf(drawn[stratum], Math.min(size, seen[stratum])))
                        .toArray(int[][]::new))
                .filter(side -> side.length > 0)
                .toArray(int[][][]::new);
    }

    /** From 0 for a sure pair to 1 for an even chance. */
    static float doubt(float chance) {
        return Math.max(0, 2 * Math.min(chance, 1 - chance));
    }

    /** The place of a pair from a random side and stratum. There must be a candidate. */
    int any(SplittableRandom random) {
        int[][] side = sides[random.nextInt(sides.length)];
        int[] stratum = side[random.nextInt(side.length)];
        return stratum[random.nextInt(stratum.length)];
    }

    IntStream all() {
        return Arrays.stream(sides).flatMap(Arrays::stream).flatMapToInt(Arrays::stream);
    }
}
