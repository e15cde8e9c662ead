package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.guess.Cardinalities;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;

/** The stages that follow from one set of labels. The order in which they were given changes nothing. */
final class Model {
    private final Groundwork ground;
    private final List<Label> labels;
    private final Supplier<ScoredPairs> chances = Suppliers.memoize(this::keptChances);

    Model(Groundwork ground, List<Label> labels) {
        this.ground = ground;
        this.labels = labels.stream()
                .sorted(Comparator.comparingInt(Label::left).thenComparingInt(Label::right))
                .toList();
    }

    List<Label> labels() {
        return labels;
    }

    /** The candidates with their chances. */
    ScoredPairs chances() {
        return chances.get();
    }

    Cardinality cardinality() {
        return Cardinalities.revised(ground.corpus, ground.terms, ground.guess().cardinality(), chances(), labels);
    }

    ScoredPairs result() {
        return ground.stage(
                "result",
                labels,
                Formats.SCORED,
                () -> Decider.decide(ground.corpus, chances(), cardinality(), labels, ground.work)
                        .pairs());
    }

    private ScoredPairs keptChances() {
        return labels.isEmpty()
                ? ground.guess().chances()
                : ground.stage(
                        "chances",
                        labels,
                        Formats.SCORED,
                        () -> ground.forest(labels).chances(ground.work));
    }
}
