package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Records as vectors of weighted tokens. A token weighs more the rarer it is and the shorter its value, so that a
 * description does not drown a name. An entry is one int: the token's rank by rarity above, its weight in the low byte.
 * A vector is sorted, so it starts with its rarest token, and leaves out the tokens that no other record has.
 */
final class Vectors {
    private static final int WEIGHT_BITS = 8;
    private static final int FULL_WEIGHT = (1 << WEIGHT_BITS) - 1;
    private static final int MOST_TOKEN_BITS = Integer.SIZE - 1 - WEIGHT_BITS;
    static double LEN = Double.parseDouble(System.getProperty("len", "0.5"));
    static double WORD = Double.parseDouble(System.getProperty("word", "1"));

    private final int[][] entries;
    private final float[] scales;
    private final float[] rarities;
    private final boolean[] words;

    Vectors(int size, IntFunction<@Nullable String[]> rows, Work work) {
        entries = new int[size][];
        scales = new float[size];
        int bits = Math.min(MOST_TOKEN_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(size) + 10);
        work.inParallel("Reading words", size, () -> at -> entries[at] = hashed(rows.apply(at), bits));
        int[] counts = new int[1 << bits];
        for (int[] vector : entries) {
            for (int entry : vector) {
                counts[token(entry)]++;
            }
        }
        long[] ranked = IntStream.range(0, counts.length)
                .filter(hash -> counts[hash] > 1)
                .mapToLong(hash -> (long) counts[hash] << Integer.SIZE | hash)
                .sorted()
                .toArray();
        int[] ranks = counts;
        Arrays.fill(ranks, -1);
        rarities = new float[ranked.length];
        words = new boolean[ranked.length];
        for (int rank = 0; rank < ranked.length; rank++) {
            ranks[(int) ranked[rank]] = rank;
            rarities[rank] = rarity(ranked[rank] >>> Integer.SIZE);
            words[rank] = (ranked[rank] & 1) == 1;
        }
        work.inParallel("Weighing words", size, () -> at -> weigh(at, ranks));
    }

    static int token(int entry) {
        return entry >>> WEIGHT_BITS;
    }

    static int weight(int entry) {
        return entry & FULL_WEIGHT;
    }

    static int entry(int token, int weight) {
        return token << WEIGHT_BITS | weight;
    }

    int tokens() {
        return rarities.length;
    }

    int[] of(int record) {
        return entries[record];
    }

    /** What a record's weights are multiplied by to give its vector the length 1. */
    float scale(int record) {
        return scales[record];
    }

    boolean isWord(int token) {
        return words[token];
    }

    /** About how many bits the token tells of a record. */
    float rarityOf(int token) {
        return rarities[token];
    }

    private float rarity(long records) {
        return (float) (Math.log(1 + (double) entries.length / records) / Math.log(2));
    }

    /** A record's distinct token hashes, each weighted by the shortest value that has it. */
    private static int[] hashed(@Nullable String[] row, int bits) {
        int[] all = new int[0];
        for (String value : row) {
            if (value != null) {
                int[] tokens = Tokens.of(value);
                int weight = (int) (FULL_WEIGHT * Math.pow(Math.min(1, 32.0 / tokens.length), LEN));
                int from = all.length;
                all = Arrays.copyOf(all, from + tokens.length);
                for (int at = 0; at < tokens.length; at++) {
                    all[from + at] =
                            entry(tokens[at] & (1 << bits) - 1, (tokens[at] & 1) == 1 ? weight : (int) (weight / WORD));
                }
            }
        }
        Arrays.sort(all);
        int size = 0;
        for (int at = 0; at < all.length; at++) {
            if (at + 1 == all.length || token(all[at + 1]) != token(all[at])) {
                all[size++] = all[at];
            }
        }
        return Arrays.copyOf(all, size);
    }

    private void weigh(int record, int[] ranks) {
        int[] vector = entries[record];
        float rarest = rarity(1);
        double squares = 0;
        int size = 0;
        for (int entry : vector) {
            int rank = ranks[token(entry)];
            int weight = (int) Math.ceil(weight(entry) * (rank < 0 ? 1 : rarities[rank] / rarest));
            squares += weight * weight;
            if (rank >= 0) {
                vector[size++] = entry(rank, weight);
            }
        }
        Arrays.sort(vector, 0, size);
        entries[record] = size == vector.length ? vector : Arrays.copyOf(vector, size);
        scales[record] = size == 0 ? 0 : (float) (1 / Math.sqrt(squares));
    }
}
