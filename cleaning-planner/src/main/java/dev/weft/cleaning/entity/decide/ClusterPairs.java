package dev.weft.cleaning.entity.decide;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Spells finished clusters out as pairs. */
final class ClusterPairs {
    private static final long MOST_PAIRS = 20_000_000;

    private final Corpus corpus;
    private final Graph graph;
    private final Partition partition;

    ClusterPairs(Corpus corpus, Graph graph, Partition partition) {
        this.corpus = corpus;
        this.graph = graph;
        this.partition = partition;
    }

    Decision decision(List<Label> labels) {
        refuseTooMany();
        List<Label> conflicts = labels.stream()
                .filter(label -> !label.same() && partition.of(label.left()) == partition.of(label.right()))
                .toList();
        PairList denied = Label.pairs(conflicts);
        LongStream.Builder packed = LongStream.builder();
        clusters().forEach(cluster -> {
            int[] members = partition.members(cluster);
            Arrays.sort(members);
            int lefts = partition.lefts(cluster);
            for (int i = 0; i < lefts; i++) {
                for (int j = corpus.links() ? lefts : i + 1; j < members.length; j++) {
                    if (denied.indexOf(members[i], members[j]) < 0) {
                        packed.add(PairList.pack(members[i], members[j]));
                    }
                }
            }
        });
        return new Decision(scored(PairList.of(packed.build())), conflicts);
    }

    private ScoredPairs scored(PairList pairs) {
        float[] scores = new float[pairs.size()];
        for (int i = 0; i < scores.length; i++) {
            int at = graph.pairs().indexOf(pairs.left(i), pairs.right(i));
            scores[i] = at >= 0 ? graph.chance(at) : partition.weakest(partition.of(pairs.left(i)));
        }
        return new ScoredPairs(pairs, scores);
    }

    private IntStream clusters() {
        return IntStream.range(0, corpus.size()).filter(record -> partition.of(record) == record);
    }

    private long pairsOf(int cluster) {
        long lefts = partition.lefts(cluster);
        return corpus.links() ? lefts * partition.rights(cluster) : lefts * (lefts - 1) / 2;
    }

    private void refuseTooMany() {
        long pairs = clusters().mapToLong(this::pairsOf).sum();
        if (pairs > MOST_PAIRS) {
            int largest = clusters()
                    .boxed()
                    .max(Comparator.comparingLong(this::pairsOf))
                    .orElseThrow();
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The match would have %,d pairs, and the limit is %,d. Its largest cluster has %,d rows."
                                    + " Match a query that leaves out exact copies, such as SELECT DISTINCT, or one"
                                    + " with more columns that tell the rows apart.",
                            pairs,
                            MOST_PAIRS,
                            partition.size(largest)));
        }
    }
}
