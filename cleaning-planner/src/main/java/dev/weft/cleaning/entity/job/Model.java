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
import dev.weft.cleaning.entity.judge.MatchOutcome;
import dev.weft.cleaning.entity.rules.Blocking;
import java.util.List;
import java.util.function.Supplier;

/** What follows from one list of labels. Each part is read or worked out when it is first wanted. */
final class Model {
    final Groundwork ground;
    final List<Label> labels;
    final Candidates candidates;

    private final Supplier<Forest> forest;
    private final Supplier<Blocking> blocking;
    private final Supplier<ScoredPairs> chances = Suppliers.memoize(this::score);
    private final Supplier<Cardinality> cardinality = Suppliers.memoize(this::revise);
    private final Supplier<ScoredPairs> result = Suppliers.memoize(this::keptResult);

    Model(Groundwork ground, List<Label> labels) {
        this.ground = ground;
        this.labels = List.copyOf(labels);
        candidates = Candidates.of(ground, this.labels);
        forest = Suppliers.memoize(() -> candidates.forest(this.labels));
        blocking = Suppliers.memoize(() -> candidates.blocking(forest(), this.labels));
    }

    Forest forest() {
        return forest.get();
    }

    List<String> rules() {
        return isGuessed() ? List.of() : blocking.get().words();
    }

    /** Whether a rule spared the candidate at this place from scoring. */
    boolean drops(int at) {
        return !isGuessed() && blocking.get().drops(at);
    }

    ScoredPairs chances() {
        return chances.get();
    }

    ScoredPairs result() {
        return result.get();
    }

    MatchOutcome outcome() {
        return new MatchOutcome(ground.corpus, ground.terms, labels, chances(), cardinality.get(), result());
    }

    /** The answers of no whose records a chain of yeses connects. */
    List<Label> conflicts() {
        return decide(new ScoredPairs(PairList.EMPTY, new float[0]), labels).conflicts();
    }

    Decision decide(ScoredPairs scored, List<Label> known) {
        return Decider.decide(ground.corpus, scored, cardinality.get(), known, ground.work);
    }

    private boolean isGuessed() {
        return labels.isEmpty() || candidates.isEmpty();
    }

    private ScoredPairs score() {
        return isGuessed()
                ? candidates.guess().chances()
                : candidates.stage(
                        "chances",
                        labels,
                        StageFormats.SCORED,
                        () -> blocking.get().chances(ground.work));
    }

    private Cardinality revise() {
        return labels.isEmpty()
                ? candidates.guess().cardinality()
                : Cardinalities.of(ground.corpus, ground.terms, chances(), labels);
    }

    private ScoredPairs keptResult() {
        return candidates.stage(
                "result",
                labels,
                StageFormats.SCORED,
                () -> decide(chances(), labels).pairs());
    }
}
