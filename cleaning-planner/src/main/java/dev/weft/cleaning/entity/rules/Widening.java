package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.Feature;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Work;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * Looks for pairs that would pass the rules but are no candidates. New candidates mean that all must be measured again,
 * so it looks only if matches reach to the edge of the neighbours, as when long columns drown the one that decides.
 */
public final class Widening {
    /** The share of the matches that must be at the edge, and of the pairs found that must be new. */
    private static final double WORTH = 0.02;

    /** A pair is at the edge if both its records have two nearer ones or more, so that one over its rank is less than this. */
    private static final double EDGE = 0.4;

    /** The share of matches among the pairs at the edge that pass the rules, from which more are expected beyond. */
    private static final double RICH = 0.2;

    private Widening() {}

    /** New pairs that are as alike as the matches in the attributes that the rules name, found through an index of those. */
    public static PairList missed(Blocking blocking, Corpus corpus, Work work) {
        List<Attribute> named = blocking.named();
        if (named.isEmpty() || !matchesReachTheEdge(blocking)) {
            return PairList.EMPTY;
        }
        PairList candidates = blocking.guess.pairs();
        PairList matches = PairList.of(Arrays.stream(blocking.trial.matches())
                .mapToLong(pair -> PairList.pack(candidates.left(pair), candidates.right(pair))));
        PairList alike = Neighbours.alikeAs(matches, named, corpus, work);
        PairList missed = PairList.of(IntStream.range(0, alike.size())
                .filter(at -> candidates.indexOf(alike.left(at), alike.right(at)) < 0)
                .mapToLong(at -> PairList.pack(alike.left(at), alike.right(at))));
        return missed.size() >= WORTH * alike.size() ? missed : PairList.EMPTY;
    }

    private static boolean matchesReachTheEdge(Blocking blocking) {
        int[] ranks = IntStream.range(0, blocking.features.size())
                .filter(at -> isRankOfRecord(blocking.features.get(at)))
                .toArray();
        IntPredicate atEdge = pair -> Arrays.stream(ranks).allMatch(rank -> blocking.table.value(rank, pair) < EDGE);
        int[] matches = blocking.trial.matches();
        long there = Arrays.stream(matches).filter(atEdge).count();
        long passing = blocking.trial
                .all()
                .filter(atEdge)
                .filter(pair -> !blocking.drops(pair))
                .count();
        return there >= WORTH * matches.length && there >= RICH * passing;
    }

    private static boolean isRankOfRecord(Feature feature) {
        return feature.attribute().kind() == Attribute.Kind.RECORD
                && (feature.view() == Feature.View.LEFT_RANK || feature.view() == Feature.View.RIGHT_RANK);
    }
}
