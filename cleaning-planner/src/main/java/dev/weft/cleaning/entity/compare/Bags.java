package dev.weft.cleaning.entity.compare;

import static dev.weft.cleaning.entity.compare.Entries.FULL_WEIGHT;
import static dev.weft.cleaning.entity.compare.Entries.term;
import static dev.weft.cleaning.entity.compare.Entries.weight;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Each of some texts as a bag of terms, which weigh more the fewer texts hold them. */
final class Bags {
    /** Beyond this many characters in all, every text keeps the same random share of the terms. */
    private static final double MOST_CHARACTERS = 120e6;

    /** A weight is stored in a byte, in these parts of one unit of natural logarithm. */
    private static final int PARTS = 10;

    /** Each text's {@link Entries}. */
    private final int[][] bags;

    private final int[] squares;

    /**
     * What two bags have in common.
     *
     * @param most the share of its weight that the better covered bag finds in the other
     * @param rarest the weight of the heaviest shared term, from 0 to 1
     */
    record Overlap(float cosine, float most, float rarest) {
        static final Overlap UNKNOWN = new Overlap(Float.NaN, Float.NaN, Float.NaN);
    }

    Bags(String[] texts, Cut cut) {
        long characters = Arrays.stream(texts).mapToLong(String::length).sum();
        double kept = cut == Cut.TRIGRAMS ? Math.min(1, MOST_CHARACTERS / characters) : 1;
        int bound = (int) (kept * (1 << Cut.BITS));
        bags = new int[texts.length][];
        Arrays.parallelSetAll(bags, text -> counted(cut.terms(texts[text]), bound));
        weigh(Math.min(1 << Cut.BITS, Integer.highestOneBit((int) Math.min(characters + 1, 1 << 20)) * 8));
        squares = Arrays.stream(bags)
                .mapToInt(bag -> Arrays.stream(bag)
                        .map(entry -> weight(entry) * weight(entry))
                        .sum())
                .toArray();
    }

    /** The text's distinct terms. */
    int[] terms(int text) {
        return Arrays.stream(bags[text]).map(Entries::term).toArray();
    }

    /** Unknown if either text has no terms. */
    Overlap overlap(int one, int other) {
        int[] left = bags[one];
        int[] right = bags[other];
        if (left.length == 0 || right.length == 0) {
            return Overlap.UNKNOWN;
        }
        float product = 0;
        float ofLeft = 0;
        float ofRight = 0;
        int rarest = 0;
        for (int l = 0, r = 0; l < left.length && r < right.length; ) {
            int order = term(left[l]) - term(right[r]);
            if (order == 0) {
                int a = weight(left[l]);
                int b = weight(right[r]);
                product += a * b;
                ofLeft += a * a;
                ofRight += b * b;
                rarest = Math.max(rarest, Math.min(a, b));
            }
            // Without a branch, since the order of hashes cannot be predicted.
            l += (order - 1) >>> 31;
            r += ~order >>> 31;
        }
        ofLeft /= squares[one];
        ofRight /= squares[other];
        float cosine = (float) (product / Math.sqrt((double) squares[one] * squares[other]));
        return new Overlap(cosine, Math.max(ofLeft, ofRight), rarest / 255f);
    }

    /** Entries whose low byte is still the number of repeats. */
    private static int[] counted(int[] terms, int bound) {
        int size = 0;
        for (int at = 0; at < terms.length && terms[at] < bound; ) {
            int start = at;
            while (at < terms.length && terms[at] == terms[start]) {
                at++;
            }
            terms[size++] = Entries.of(terms[start], Math.min(at - start, FULL_WEIGHT));
        }
        return Arrays.copyOf(terms, size);
    }

    private void weigh(int slots) {
        int[] holders = new int[slots];
        for (int[] bag : bags) {
            for (int entry : bag) {
                holders[term(entry) & (slots - 1)]++;
            }
        }
        IntStream.range(0, bags.length).parallel().forEach(text -> {
            int[] bag = bags[text];
            for (int at = 0; at < bag.length; at++) {
                double rarity = Math.log(1 + (double) bags.length / holders[term(bag[at]) & (slots - 1)]);
                double repeats = weight(bag[at]) == 1 ? 1 : 1 + Math.log(weight(bag[at]));
                bag[at] = Entries.of(term(bag[at]), (int) Math.min(FULL_WEIGHT, Math.round(PARTS * rarity * repeats)));
            }
        });
    }
}
