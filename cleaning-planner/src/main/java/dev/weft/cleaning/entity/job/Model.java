package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.decide.Decision;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.guess.Cardinalities;
import dev.weft.cleaning.entity.judge.Outcome;
import dev.weft.cleaning.entity.rules.Blocking;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** What follows from one set of labels, in whatever order they were given. Each part is worked out when first wanted. */
final class Model {
    final Groundwork ground;
    final List<Label> labels;

    private final Supplier<Forest> forest;
    private final Supplier<Blocking> blocking;
    private final Supplier<Candidates> candidates = Suppliers.memoize(this::widen);
    private final Supplier<ScoredPairs> chances = Suppliers.memoize(this::score);
    private final Supplier<Cardinality> cardinality = Suppliers.memoize(this::revise);

    Model(Groundwork ground, List<Label> labels) {
        this.ground = ground;
        this.labels = labels.stream()
                .sorted(Comparator.comparingInt(Label::left).thenComparingInt(Label::right))
                .toList();
        forest = Suppliers.memoize(() -> ground.neighbours.forest(this.labels));
        blocking = Suppliers.memoize(() -> blocking(ground.neighbours, forest()));
    }

    /** The forest on the neighbours. Questions come from these alone, so that none waits for a new search. */
    Forest forest() {
        return forest.get();
    }

    List<String> rules() {
        return isGuessed() ? List.of() : blocking.get().words();
    }

    /** The neighbours, and any pairs that the rules show them to have missed. */
    Candidates candidates() {
        return candidates.get();
    }

    ScoredPairs chances() {
        return chances.get();
    }

    private Cardinality cardinality() {
        return cardinality.get();
    }

    ScoredPairs result() {
        return ground.stage(
                "result",
                labels,
                Formats.SCORED,
                () -> decide(chances(), labels).pairs());
    }

    Outcome outcome() {
        return new Outcome(ground.corpus, ground.terms, labels, chances(), cardinality(), result());
    }

    /** The answers of no whose records a chain of yeses connects. */
    List<Label> conflicts() {
        return decide(new ScoredPairs(PairList.EMPTY, new float[0]), labels).conflicts();
    }

    Decision decide(ScoredPairs scored, List<Label> known) {
        return Decider.decide(ground.corpus, scored, cardinality(), known, ground.work);
    }

    private boolean isGuessed() {
        return labels.isEmpty() || ground.neighbours.guess().chances().pairs().size() == 0;
    }

    private Candidates widen() {
        PairList missed = isGuessed()
                ? PairList.EMPTY
                : ground.stage(
                        "missed", labels, Formats.PAIRS, () -> blocking.get().missed(ground.corpus, ground.work));
        return missed.size() == 0 ? ground.neighbours : ground.widened(missed);
    }

    private ScoredPairs score() {
        if (isGuessed()) {
            return candidates().guess().chances();
        }
        return ground.stage("chances", labels, Formats.SCORED, () -> {
            Candidates all = candidates();
            return (all.equals(ground.neighbours) ? blocking.get() : blocking(all, all.forest(labels)))
                    .chances(ground.work);
        });
    }

    private Cardinality revise() {
        return labels.isEmpty()
                ? candidates().guess().cardinality()
                : Cardinalities.of(ground.corpus, ground.terms, chances(), labels);
    }

    private Blocking blocking(Candidates among, Forest grown) {
        return new Blocking(
                ground.features().list(), among.table(), among.guess().chances(), grown, labels, ground.terms.seed());
    }
}
