package dev.weft.cleaning.entity.rules;

import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Attribute;
import dev.weft.cleaning.entity.compare.PairFeature;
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
record MissedPairs(RuleSet rules, List<PairFeature> features, PairList candidates, ScoredSample sample) {
    /** The share of the matches that must be at the edge, and of the pairs found that must be new. */
    private static final double WORTH = 0.02;

    /** A pair is at the edge if both its records have two nearer ones or more, so that one over its rank is less than this. */
    private static final double EDGE = 0.4;

    /** The share of matches among the pairs at the edge that pass the rules, from which more are expected beyond. */
    private static final double RICH = 0.2;

    /** New pairs that are as alike as the matches in the attributes that the rules name, found through an index of those. */
    PairList missed(Corpus corpus, Work work) {
        int[] matches = Arrays.stream(sample.matches())
                .filter(pair -> !rules.drops(pair))
                .toArray();
        if (rules.rules().isEmpty() || !reachTheEdge(matches)) {
            return PairList.EMPTY;
        }
        List<Attribute> named = rules.rules().stream()
                .flatMap(rule -> rule.attributes(features))
                .distinct()
                .toList();
        PairList examples = candidates.at(Arrays.stream(matches));
        PairList alike = Neighbours.alikeAs(examples, named, corpus, work);
        PairList missed = alike.at(IntStream.range(0, alike.size()).filter(at -> !candidates.has(alike, at)));
        return missed.size() >= WORTH * alike.size() ? missed : PairList.EMPTY;
    }

    private boolean reachTheEdge(int[] matches) {
        int[] ranks = IntStream.range(0, features.size())
                .filter(at -> isRankOfRecord(features.get(at)))
                .toArray();
        IntPredicate atEdge =
                pair -> Arrays.stream(ranks).allMatch(rank -> rules.table().value(rank, pair) < EDGE);
        long there =
                Arrays.stream(matches).filter(atEdge).filter(this::isOutdone).count();
        long passing =
                sample.all().filter(atEdge).filter(pair -> !rules.drops(pair)).count();
        return there >= WORTH * matches.length && there >= RICH * passing;
    }

    /** Whether a pair that the rules drop is nearer to the left record. In a large cluster the nearer ones match too. */
    private boolean isOutdone(int pair) {
        int first = pair;
        while (first > 0 && candidates.left(first - 1) == candidates.left(pair)) {
            first--;
        }
        return IntStream.range(first, candidates.size())
                .takeWhile(rival -> candidates.left(rival) == candidates.left(pair))
                .anyMatch(rival -> rules.table().value(0, rival) > rules.table().value(0, pair) && rules.drops(rival));
    }

    private static boolean isRankOfRecord(PairFeature feature) {
        return feature.attribute().kind() == Attribute.Kind.RECORD
                && (feature.view() == PairFeature.View.LEFT_RANK || feature.view() == PairFeature.View.RIGHT_RANK);
    }
}
