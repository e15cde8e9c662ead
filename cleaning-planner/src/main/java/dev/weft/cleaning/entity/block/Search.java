package dev.weft.cleaning.entity.block;

import java.util.Arrays;

/**
 * Finds one record's nearest after another's, on one thread. It adds up the record's rarest tokens over their postings
 * until a fixed number are read, and takes the true cosine only with the records that lead by then.
 */
final class Search {
    static int POSTINGS = Integer.getInteger("post", 1500);
    private static final int BUCKETS = 64;

    private final Vectors vectors;
    private final Postings postings;
    private final int shortlist;
    private final float[] sums;
    private final int[] weights;
    private final int[] met = new int[POSTINGS + 1];
    private final float[] leads = new float[POSTINGS];
    private final int[] histogram = new int[BUCKETS + 1];

    Search(Vectors vectors, int size, Postings postings, int shortlist) {
        this.vectors = vectors;
        this.postings = postings;
        this.shortlist = shortlist;
        sums = new float[size];
        weights = new int[vectors.tokens()];
    }

    static int record(long found) {
        return (int) found;
    }

    static float cosine(long found) {
        return Float.intBitsToFloat(~(int) (found >> Integer.SIZE));
    }

    /** Other records, each packed with its cosine, from the nearest on. */
    long[] nearest(int record) {
        int size = leaders(record, accumulate(record));
        int[] vector = vectors.of(record);
        for (int entry : vector) {
            weights[Vectors.token(entry)] = Vectors.weight(entry);
        }
        long[] found = new long[size];
        for (int at = 0; at < size; at++) {
            float cosine = product(met[at]) * vectors.scale(record) * vectors.scale(met[at]);
            found[at] = (long) ~Float.floatToIntBits(cosine) << Integer.SIZE | met[at];
        }
        for (int entry : vector) {
            weights[Vectors.token(entry)] = 0;
        }
        Arrays.sort(found);
        return found;
    }

    private int accumulate(int record) {
        int size = 0;
        int allowed = POSTINGS;
        for (int entry : vectors.of(record)) {
            int from = postings.start(Vectors.token(entry));
            int to = postings.start(Vectors.token(entry) + 1);
            if (to - from <= allowed) {
                allowed -= to - from;
                float weight = Vectors.weight(entry) * vectors.rarityOf(Vectors.token(entry));
                for (int at = from; at < to; at++) {
                    int other = postings.record(at);
                    met[size] = other;
                    size += sums[other] == 0 ? 1 : 0;
                    sums[other] += weight;
                }
            }
        }
        return size;
    }

    /** Moves the records with the greatest sums to the front of those met, by a histogram in place of a sort. */
    private int leaders(int record, int size) {
        float best = Float.MIN_NORMAL;
        for (int at = 0; at < size; at++) {
            int other = met[at];
            leads[at] = other == record ? 0 : sums[other] * vectors.scale(other);
            sums[other] = 0;
            best = leads[at] > best ? leads[at] : best;
        }
        Arrays.fill(histogram, 0);
        for (int at = 0; at < size; at++) {
            histogram[(int) (leads[at] / best * BUCKETS)]++;
        }
        int last = BUCKETS;
        int room = shortlist;
        while (last > 0 && histogram[last] < room) {
            room -= histogram[last--];
        }
        int kept = 0;
        for (int at = 0; at < size; at++) {
            int bucket = (int) (leads[at] / best * BUCKETS);
            if (bucket >= last && met[at] != record && (bucket > last || room-- > 0)) {
                met[kept++] = met[at];
            }
        }
        return kept;
    }

    private int product(int other) {
        int product = 0;
        for (int entry : vectors.of(other)) {
            product += weights[Vectors.token(entry)] * Vectors.weight(entry);
        }
        return product;
    }
}
