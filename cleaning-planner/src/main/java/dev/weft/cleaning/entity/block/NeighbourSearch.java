package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.compare.Entries;
import java.util.Arrays;

/**
 * Finds one record's nearest after another's, on one thread. It adds up the record's rarest tokens over their postings
 * until a fixed number are read. The true cosine is taken only with the records that lead by then, and with those beside
 * it in the {@link Orders}.
 */
final class NeighbourSearch {
    private static final int BUCKETS = 64;

    private final Vectors vectors;
    private final Postings postings;
    private final Orders orders;
    private final Span among;
    private final int shortlist;
    private final float[] sums;
    private final byte[] weights;
    private final float[] leads;
    private final int[] histogram = new int[BUCKETS + 1];
    private final int[] met;
    private int size;

    /**
     * Prepares to search a span.
     *
     * @param reads how many postings are read for a record
     * @param shortlist how many of the records met there get their true cosine
     */
    NeighbourSearch(Vectors vectors, Postings postings, Orders orders, Span among, int reads, int shortlist) {
        this.vectors = vectors;
        this.postings = postings;
        this.orders = orders;
        this.among = among;
        this.shortlist = shortlist;
        sums = new float[vectors.size()];
        weights = new byte[vectors.tokens()];
        leads = new float[reads];
        met = new int[reads + 1];
    }

    static int record(long found) {
        return (int) found;
    }

    static float cosine(long found) {
        return Float.intBitsToFloat(~(int) (found >> Integer.SIZE));
    }

    /** Other records that share a token with this one, each packed with its cosine, from the nearest on. */
    long[] nearest(int record) {
        accumulate(record);
        keepLeaders(record);
        orders.beside(record, among, this::meet);
        for (int entry : vectors.of(record)) {
            weights[Entries.term(entry)] = (byte) Entries.weight(entry);
        }
        long[] found = new long[size];
        int sharing = 0;
        for (int at = 0; at < size; at++) {
            float cosine = product(met[at]) * vectors.scale(record) * vectors.scale(met[at]);
            if (cosine > 0) {
                found[sharing++] = (long) ~Float.floatToIntBits(cosine) << Integer.SIZE | met[at];
            }
        }
        for (int entry : vectors.of(record)) {
            weights[Entries.term(entry)] = 0;
        }
        Arrays.sort(found, 0, sharing);
        return Arrays.copyOf(found, sharing);
    }

    private void accumulate(int record) {
        int count = 0;
        int allowed = leads.length;
        for (int entry : vectors.of(record)) {
            int token = Entries.term(entry);
            int from = postings.start(token);
            int to = postings.start(token + 1);
            if (to - from <= allowed) {
                allowed -= to - from;
                float weight = Entries.weight(entry) * vectors.rarity(token);
                for (int at = from; at < to; at++) {
                    int other = postings.record(at);
                    met[count] = other;
                    count += sums[other] == 0 ? 1 : 0;
                    sums[other] += weight;
                }
            }
        }
        size = count;
    }

    /** Keeps the records met that have the greatest sums, by a histogram in place of a sort. */
    private void keepLeaders(int record) {
        float best = Float.MIN_NORMAL;
        for (int at = 0; at < size; at++) {
            int other = met[at];
            leads[at] = other == record ? 0 : sums[other] * vectors.scale(other);
            sums[other] = 0;
            best = leads[at] > best ? leads[at] : best;
        }
        float perLead = BUCKETS / Math.max(best, 1e-9f);
        Arrays.fill(histogram, 0);
        for (int at = 0; at < size; at++) {
            histogram[(int) (leads[at] * perLead)]++;
        }
        int last = BUCKETS;
        int room = shortlist;
        while (last > 0 && histogram[last] < room) {
            room -= histogram[last--];
        }
        int kept = 0;
        for (int at = 0; at < size; at++) {
            int bucket = (int) (leads[at] * perLead);
            if (bucket >= last && met[at] != record && (bucket > last || room-- > 0)) {
                met[kept++] = met[at];
            }
        }
        size = kept;
    }

    private void meet(int other) {
        for (int at = 0; at < size; at++) {
            if (met[at] == other) {
                return;
            }
        }
        met[size++] = other;
    }

    private int product(int other) {
        int product = 0;
        for (int entry : vectors.of(other)) {
            product += Byte.toUnsignedInt(weights[Entries.term(entry)]) * Entries.weight(entry);
        }
        return product;
    }
}
