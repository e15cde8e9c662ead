package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.stream.LongStream;

/** Pairs each record with those nearest to it, by the cosine of their weighted words and trigrams in all columns. */
public final class Neighbours {
    static int FEWEST = 5;
    static double NEAR = 0.35;
    static double BEST = 0.4;

    private final Copies copies;
    private final Vectors vectors;
    private final int most;
    private final int[][] nearest;

    private Neighbours(Corpus corpus, Work work) {
        copies = new Copies(corpus);
        vectors = new Vectors(copies.runs(), copies::values, work);
        most = Math.max(10, Math.min(100, 1_000_000 / Math.max(1, corpus.size())));
        nearest = new int[copies.runs()][];
    }

    /** The candidates: pairs across the two inputs, or within the one. */
    public static PairList find(Corpus corpus, Work work) {
        Neighbours neighbours = new Neighbours(corpus, work);
        int runs = neighbours.copies.runs();
        int right = neighbours.copies.firstRight();
        if (corpus.links()) {
            neighbours.search(0, right, right, runs, "Finding neighbours of the left records", work);
            neighbours.search(right, runs, 0, right, "Finding neighbours of the right records", work);
        } else {
            neighbours.search(0, runs, 0, runs, "Finding neighbours", work);
        }
        return neighbours.pairs(corpus.links());
    }

    private void search(int from, int to, int amongFrom, int amongTo, String stage, Work work) {
        Postings postings = new Postings(vectors, amongFrom, amongTo, Search.POSTINGS);
        work.inParallel(stage, to - from, () -> {
            Search search = new Search(vectors, copies.runs(), postings, most + 14);
            return at -> nearest[from + at] = kept(search.nearest(from + at));
        });
    }

    private int[] kept(long[] found) {
        int size = Math.min(FEWEST, found.length);
        while (size < Math.min(most, found.length)
                && Search.cosine(found[size]) >= Math.max(NEAR, BEST * Search.cosine(found[0]))) {
            size++;
        }
        return Arrays.stream(found, 0, size).mapToInt(Search::record).toArray();
    }

    private PairList pairs(boolean links) {
        LongStream.Builder pairs = LongStream.builder();
        for (int run = 0; run < nearest.length; run++) {
            if (!links && vectors.of(run).length > 0) {
                copies.pair(run, run, pairs);
            }
            for (int other : nearest[run]) {
                copies.pair(run, other, pairs);
            }
        }
        return PairList.of(pairs.build());
    }
}
