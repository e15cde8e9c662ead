package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.compare.Cut;
import dev.weft.cleaning.entity.compare.Entries;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Records as vectors of weighted words and trigrams. A token weighs more the rarer it is, and less in a long text.
 * In a vector's {@link Entries} a token stands as its rank by rarity, so the rarest comes first. Tokens that no other
 * record has are left out.
 */
final class Vectors {
    private static final int MOST_HASHES = 1 << (Integer.SIZE - 1 - Byte.SIZE);
    private static final int HASHES_A_RECORD = 2048;

    /** Trigrams are taken from so many characters of a text. Further on, words do. */
    private static final int SPELT = 120;

    /** Where the records have more tokens than this in all, each keeps its share, from its shortest texts. */
    private static final int ROOM = 160_000_000;

    private final Weighing weighing;
    private final int[][] entries;
    private final float[] scales;
    private final float[] rarities;

    /** How much a text's length takes from the weight of its tokens. */
    enum Weighing {
        /** Little, so a text counts for more the more it says. */
        BY_TOKEN(32, 0.25),
        /** So much that all texts count the same. */
        BY_TEXT(4, 0.5);

        private final double fullUpTo;
        private final double power;

        Weighing(double fullUpTo, double power) {
            this.fullUpTo = fullUpTo;
            this.power = power;
        }

        int of(String text) {
            return (int) (Entries.FULL_WEIGHT * StrictMath.pow(Math.min(1, fullUpTo / text.length()), power));
        }
    }

    /** Takes each record's plain texts. */
    Vectors(int size, IntFunction<List<String>> texts, Weighing weighing, Work work) {
        this.weighing = weighing;
        entries = new int[size][];
        scales = new float[size];
        int[] holders = new int[(int) Math.min(MOST_HASHES, Long.highestOneBit(size + 64L) * HASHES_A_RECORD)];
        work.inParallel("Reading words", size, () -> at -> entries[at] = hashed(texts.apply(at), holders.length - 1));
        for (int[] vector : entries) {
            for (int entry : vector) {
                holders[Entries.term(entry)]++;
            }
        }
        long[] ranked = IntStream.range(0, holders.length)
                .filter(hash -> holders[hash] > 1)
                .mapToLong(hash -> (long) holders[hash] << Integer.SIZE | hash)
                .sorted()
                .toArray();
        int[] ranks = new int[holders.length];
        Arrays.fill(ranks, -1);
        rarities = new float[ranked.length];
        for (int rank = 0; rank < ranked.length; rank++) {
            ranks[(int) ranked[rank]] = rank;
            rarities[rank] = rarityAmong(ranked[rank] >>> Integer.SIZE);
        }
        work.inParallel("Weighing words", size, () -> at -> weigh(at, ranks));
    }

    int size() {
        return entries.length;
    }

    int tokens() {
        return rarities.length;
    }

    int[] of(int record) {
        return entries[record];
    }

    /** What a record's weights are multiplied by to give its vector the length 1. It is 0 if it has no token at all. */
    float scale(int record) {
        return scales[record];
    }

    /** For a few pairs. {@link NeighbourSearch} has a faster way for many with one record. */
    float cosine(int one, int other) {
        return Entries.product(entries[one], entries[other]) * scales[one] * scales[other];
    }

    /** About how many bits the token tells of a record. */
    float rarity(int token) {
        return rarities[token];
    }

    private float rarityAmong(long holders) {
        return (float) (StrictMath.log(1 + (double) entries.length / holders) / StrictMath.log(2));
    }

    /** A record's distinct hashes, each weighted by the shortest text that has it. */
    private int[] hashed(List<String> texts, int mask) {
        int[] all = new int[2 * texts.stream().mapToInt(String::length).sum()];
        int size = 0;
        for (String text :
                texts.stream().sorted(Comparator.comparingInt(String::length)).toList()) {
            int weight = weighing.of(text);
            for (int term : Cut.WORDS.terms(text)) {
                all[size++] = Entries.of(~term & mask, weight);
            }
            for (int term : Cut.TRIGRAMS.terms(text.substring(0, Math.min(text.length(), SPELT)))) {
                all[size++] = Entries.of(term & mask, weight);
            }
        }
        return Entries.vector(all, Math.min(size, ROOM / entries.length));
    }

    private void weigh(int record, int[] ranks) {
        int[] vector = entries[record];
        float rarest = rarityAmong(1);
        double squares = 0;
        int size = 0;
        for (int entry : vector) {
            int rank = ranks[Entries.term(entry)];
            int weight = (int) Math.ceil(Entries.weight(entry) * (rank < 0 ? 1 : rarities[rank] / rarest));
            squares += weight * weight;
            if (rank >= 0) {
                vector[size++] = Entries.of(rank, weight);
            }
        }
        Arrays.sort(vector, 0, size);
        entries[record] = size == vector.length ? vector : Arrays.copyOf(vector, size);
        scales[record] = squares == 0 ? 0 : (float) (1 / Math.sqrt(squares));
    }
}
