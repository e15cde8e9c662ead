package dev.weft.cleaning.entity.decide;

import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Merges the records that were answered yes, and then tries the likely pairs, the best first and the strays last. A pair
 * merges two clusters if the cardinality allows it, no answer of no lies between them, and the candidates between them
 * agree: they are likely on average, and not too few. A pair that was no candidate counts neither for nor against.
 */
public final class Decider {
    /** A pair is likely if its chance is above this. */
    public static final float EVEN = 0.5f;

    private static final String STAGE = "Forming clusters";
    private static final int BETWEEN_REPORTS = 1 << 16;

    /** From this size of the smaller cluster, a refusal is cheaper to remember than to work out again. */
    private static final int REMEMBERED_SIZE = 8;

    private final Cardinality cardinality;
    private final Graph graph;
    private final Partition partition;

    /** For two clusters that did not agree, how many records they had then. */
    private final Map<Long, Integer> refused = new HashMap<>();

    private Decider(Corpus corpus, Graph graph, Cardinality cardinality) {
        this.cardinality = corpus.links() ? cardinality : Cardinality.MANY_TO_MANY;
        this.graph = graph;
        partition = new Partition(corpus);
    }

    /**
     * Decides on the clusters, or refuses if they would have more than 20 million pairs.
     *
     * @param labels at most one for a pair, which need not be a candidate
     */
    public static Decision decide(
            Corpus corpus, ScoredPairs chances, Cardinality cardinality, List<Label> labels, Work work) {
        Graph graph = new Graph(corpus.size(), chances, labels);
        Decider decider = new Decider(corpus, graph, cardinality);
        Partition partition = decider.partition;
        labels.stream()
                .filter(Label::same)
                .forEach(label -> partition.merge(partition.of(label.left()), partition.of(label.right()), 1));
        int[] order = decider.order(corpus.links());
        for (int i = 0; i < order.length; i++) {
            if (i % BETWEEN_REPORTS == 0) {
                work.reached(STAGE, i, order.length);
            }
            decider.attempt(order[i]);
        }
        return new ClusterPairs(corpus, graph, partition).decision(labels);
    }

    /** The places of the likely pairs, from the likeliest on. */
    public static int[] bestFirst(ScoredPairs chances) {
        long[] keys = IntStream.range(0, chances.pairs().size())
                .filter(at -> chances.score(at) > EVEN)
                .mapToLong(at -> (long) ~Float.floatToIntBits(chances.score(at)) << Integer.SIZE | at)
                .toArray();
        Arrays.parallelSort(keys);
        return Arrays.stream(keys).mapToInt(key -> (int) key).toArray();
    }

    /** Under a limit the partners of a record are rivals, and so cannot bear each other out. */
    private int[] order(boolean links) {
        int[] likely = bestFirst(graph.chances());
        if (cardinality != Cardinality.MANY_TO_MANY) {
            return likely;
        }
        BitSet strays = new BitSet();
        IntStream.range(0, graph.pairs().size())
                .filter(at -> graph.isLikely(at) && graph.isStray(at, links))
                .forEach(strays::set);
        return IntStream.concat(
                        Arrays.stream(likely).filter(at -> !strays.get(at)),
                        Arrays.stream(likely).filter(strays::get))
                .toArray();
    }

    private void attempt(int at) {
        int one = partition.of(graph.pairs().left(at));
        int other = partition.of(graph.pairs().right(at));
        if (one == other || !fit(one, other)) {
            return;
        }
        int smaller = partition.size(one) <= partition.size(other) ? one : other;
        int together = partition.size(one) + partition.size(other);
        long both = PairList.pack(one, other);
        if (refused.getOrDefault(both, 0) == together) {
            return;
        }
        if (agree(smaller, smaller == one ? other : one)) {
            partition.merge(one, other, graph.chance(at));
        } else if (partition.size(smaller) >= REMEMBERED_SIZE) {
            refused.put(both, together);
        }
    }

    private boolean fit(int one, int other) {
        boolean addsLeft = partition.lefts(one) > 0 && partition.lefts(other) > 0;
        boolean addsRight = partition.rights(one) > 0 && partition.rights(other) > 0;
        return !(addsLeft && cardinality.hasOneLeft()) && !(addsRight && cardinality.hasOneRight());
    }

    /** Enough likely pairs are one for every two records of the smaller cluster. */
    private boolean agree(int smaller, int larger) {
        double lead = 0;
        int likely = 0;
        for (int record : partition.members(smaller)) {
            for (int nth = 0; nth < graph.degree(record); nth++) {
                if (partition.of(graph.neighbour(record, nth)) == larger) {
                    int at = graph.place(record, nth);
                    if (graph.isDenied(at)) {
                        return false;
                    }
                    lead += graph.chance(at) - EVEN;
                    likely += graph.isLikely(at) ? 1 : 0;
                }
            }
        }
        return lead > 0 && 2 * likely >= partition.size(smaller);
    }
}
