package dev.weft.cleaning.entity.decide;

import dev.weft.cleaning.entity.data.Corpus;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Clusters that grow by merging. One of its records names a cluster, and its members form a ring. */
final class Partition {
    private final int[] clusters;
    private final int[] next;
    private final int[] sizes;
    private final int[] lefts;
    private final float[] weakest;

    Partition(Corpus corpus) {
        clusters = IntStream.range(0, corpus.size()).toArray();
        next = clusters.clone();
        sizes = new int[corpus.size()];
        Arrays.fill(sizes, 1);
        lefts = IntStream.range(0, corpus.size())
                .map(record -> 1 - corpus.inputOf(record))
                .toArray();
        weakest = new float[corpus.size()];
        Arrays.fill(weakest, 1);
    }

    int of(int record) {
        return clusters[record];
    }

    int size(int cluster) {
        return sizes[cluster];
    }

    int lefts(int cluster) {
        return lefts[cluster];
    }

    int rights(int cluster) {
        return sizes[cluster] - lefts[cluster];
    }

    /** The least chance at which parts of a cluster were merged. */
    float weakest(int cluster) {
        return weakest[cluster];
    }

    int[] members(int cluster) {
        int[] members = new int[sizes[cluster]];
        for (int i = 0, record = cluster; i < members.length; i++, record = next[record]) {
            members[i] = record;
        }
        return members;
    }

    /** Renames the smaller cluster, so that no record is renamed more than log n times. */
    void merge(int one, int other, float chance) {
        if (one == other) {
            return;
        }
        int kept = sizes[one] >= sizes[other] ? one : other;
        int gone = kept == one ? other : one;
        for (int record : members(gone)) {
            clusters[record] = kept;
        }
        int after = next[kept];
        next[kept] = next[gone];
        next[gone] = after;
        sizes[kept] += sizes[gone];
        lefts[kept] += lefts[gone];
        weakest[kept] = Math.min(chance, Math.min(weakest[kept], weakest[gone]));
    }
}
