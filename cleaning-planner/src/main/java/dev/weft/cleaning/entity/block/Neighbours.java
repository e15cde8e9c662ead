package dev.weft.cleaning.entity.block;

import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.Plain;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Pairs each record with those nearest to it, by the cosine of their weighted words and trigrams. The pairs go across two
 * inputs, or within one. The work for a record is bounded.
 */
public final class Neighbours {
    /** How many neighbours a record gets, however far they are. */
    private static final int FEWEST = 5;

    /** From this cosine on, a neighbour may be one of many records of the same entity. */
    private static final double NEAR = 0.25;

    /** A record's most neighbours are its share of this number, within the two bounds below. */
    private static final int ROOM = 250_000;

    private static final int MOST_IF_LARGE = 10;
    private static final int MOST_IF_SMALL = 128;
    private static final int READS_A_NEIGHBOUR = 128;

    /** How many more records get their true cosine than can be kept. */
    private static final int SPARE = 6;

    /** How many copies of one of its nearest few a record is paired with. Of the others it gets one copy each. */
    private static final int COPIES = 3;

    /** The share of examples that are passed over as the least alike, and how much less alike a pair may be than the next. */
    private static final double ODD_EXAMPLES = 0.1;

    private static final double SLACK = 0.9;

    private final Corpus corpus;
    private final Work work;
    private final IdenticalRecords copies;
    private final Vectors vectors;
    private final int most;

    private Neighbours(Corpus corpus, IntFunction<List<String>> texts, Vectors.Weighing weighing, Work work) {
        this.corpus = corpus;
        this.work = work;
        copies = new IdenticalRecords(corpus);
        vectors = new Vectors(copies.runs(), run -> texts.apply(copies.firstRecord(run)), weighing, work);
        most = Math.max(MOST_IF_LARGE, Math.min(MOST_IF_SMALL, ROOM / Math.max(1, corpus.size())));
    }

    /** The nearest by all columns: a few for each record, and twice as many as are near if that is more. */
    public static PairList find(Corpus corpus, Work work) {
        return new Neighbours(corpus, record -> texts(corpus, record), Vectors.Weighing.BY_TOKEN, work)
                .pairs(found -> Math.max(FEWEST, 2 * reaching(found, NEAR)));
    }

    /** The nearest by some attributes alone, as far as they are as alike in those as nearly all the examples are. */
    public static PairList alikeAs(PairList examples, List<Attribute> attributes, Corpus corpus, Work work) {
        Neighbours neighbours = new Neighbours(
                corpus,
                record -> attributes.stream()
                        .map(attribute -> Plain.of(corpus, record, attribute.columns(corpus, record)))
                        .toList(),
                Vectors.Weighing.BY_TEXT,
                work);
        double least = neighbours.leastCosine(examples);
        return neighbours.pairs(found -> Math.min(reaching(found, least), neighbours.few()));
    }

    private static List<String> texts(Corpus corpus, int record) {
        int columns = corpus.inputs().get(corpus.inputOf(record)).columns().size();
        return IntStream.range(0, columns)
                .mapToObj(column -> Plain.of(corpus, record, List.of(column)))
                .toList();
    }

    private static int reaching(long[] found, double cosine) {
        int count = 0;
        while (count < found.length && NeighbourSearch.cosine(found[count]) >= cosine) {
            count++;
        }
        return count;
    }

    private int few() {
        return most / 3;
    }

    private double leastCosine(PairList examples) {
        double[] cosines = IntStream.range(0, examples.size())
                .mapToDouble(at -> vectors.cosine(copies.runOf(examples.left(at)), copies.runOf(examples.right(at))))
                .sorted()
                .toArray();
        return Math.max(NEAR, cosines[(int) (cosines.length * ODD_EXAMPLES)] * SLACK);
    }

    private PairList pairs(ToIntFunction<long[]> wanted) {
        int[][] nearest = nearest(wanted);
        LongStream.Builder pairs = LongStream.builder();
        for (int run = 0; run < nearest.length; run++) {
            if (!corpus.links() && vectors.scale(run) > 0) {
                copies.pair(run, run, COPIES, pairs);
            }
            for (int rank = 0; rank < nearest[run].length; rank++) {
                copies.pair(run, nearest[run][rank], rank < few() ? COPIES : 1, pairs);
            }
        }
        return PairList.of(pairs.build());
    }

    private int[][] nearest(ToIntFunction<long[]> wanted) {
        Orders orders = new Orders(vectors, work);
        int reads = most * READS_A_NEIGHBOUR;
        int[][] nearest = new int[copies.runs()][];
        for (int input = 0; input < corpus.inputs().size(); input++) {
            Span asking = copies.of(input);
            Span among = copies.of(corpus.inputs().size() - 1 - input);
            Postings postings = new Postings(vectors, among, reads);
            work.inParallel(
                    input == 0 ? "Finding neighbours" : "Finding neighbours the other way", asking.size(), () -> {
                        NeighbourSearch search =
                                new NeighbourSearch(vectors, postings, orders, among, reads, most + SPARE);
                        return at -> {
                            long[] found = search.nearest(asking.from() + at);
                            nearest[asking.from() + at] = Arrays.stream(found)
                                    .limit(Math.min(most, wanted.applyAsInt(found)))
                                    .mapToInt(NeighbourSearch::record)
                                    .toArray();
                        };
                    });
        }
        return nearest;
    }
}
