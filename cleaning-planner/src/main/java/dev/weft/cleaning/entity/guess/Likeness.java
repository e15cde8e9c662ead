package dev.weft.cleaning.entity.guess;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;

/** The cosine of two records' trigrams, weighted by rarity. */
final class Likeness {
    private static final int HASHES = 1 << 20;

    private final int[][] grams;
    private final int[] counts = new int[HASHES];

    Likeness(Corpus corpus, Work work) {
        grams = new int[corpus.size()][];
        work.inParallel("Reading trigrams", grams.length, () -> record -> {
            int input = corpus.inputOf(record);
            grams[record] = Arrays.stream(corpus.inputs().get(input).rows().get(record - corpus.first(input)))
                    .filter(Objects::nonNull)
                    .map(value -> value.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", ""))
                    .flatMapToInt(text -> IntStream.range(0, text.length() - 2)
                            .map(at -> text.substring(at, at + 3).hashCode() & HASHES - 1))
                    .sorted()
                    .distinct()
                    .toArray();
        });
        Arrays.stream(grams).flatMapToInt(Arrays::stream).forEach(gram -> counts[gram]++);
    }

    float[] cosines(PairList pairs, Work work) {
        float[] weights = new float[HASHES];
        for (int gram = 0; gram < HASHES; gram++) {
            weights[gram] = (float) Math.pow(Math.log(1 + (double) grams.length / Math.max(1, counts[gram])), 2);
        }
        double[] squares = Arrays.stream(grams)
                .mapToDouble(own -> product(own, own, weights))
                .toArray();
        float[] cosines = new float[pairs.size()];
        work.inParallel("Comparing whole records", cosines.length, () -> at -> {
            double product = product(grams[pairs.left(at)], grams[pairs.right(at)], weights);
            cosines[at] = product == 0
                    ? 0
                    : (float) (product / Math.sqrt(squares[pairs.left(at)] * squares[pairs.right(at)]));
        });
        return cosines;
    }

    private static double product(int[] one, int[] other, float[] weights) {
        double product = 0;
        for (int i = 0, j = 0; i < one.length && j < other.length; ) {
            int order = Integer.compare(one[i], other[j]);
            product += order == 0 ? weights[one[i]] : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return product;
    }
}
