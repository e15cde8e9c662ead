package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.compare.Features;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.guess.Guess;
import java.util.List;
import java.util.function.Supplier;

/** The stages that no label changes. Each is read or built when it is first wanted. */
final class Groundwork {
    final Corpus corpus;
    final Terms terms;
    final Work work;

    private final Stages stages;
    private final HashCode records;
    private final HashCode stated;
    private final Supplier<Alignment> alignment;
    private final Supplier<Guess> guess = Suppliers.memoize(this::keptGuess);
    private final Supplier<FeatureTable> table = Suppliers.memoize(this::keptTable);

    Groundwork(Corpus corpus, Terms terms, Stages stages, Work work) {
        this.corpus = corpus;
        this.terms = terms;
        this.stages = stages;
        this.work = work;
        records = Digests.of(corpus);
        stated = Digests.of(records, terms);
        alignment = Suppliers.memoize(() -> Alignment.of(corpus, terms));
    }

    Alignment alignment() {
        return alignment.get();
    }

    Guess guess() {
        return guess.get();
    }

    FeatureTable table() {
        return table.get();
    }

    Forest forest(List<Label> labels) {
        return Forest.train(table(), guess().chances(), labels, terms.seed());
    }

    /** A stage that rests on these labels as well. */
    <T> T stage(String kind, List<Label> labels, Format<T> format, Supplier<T> build) {
        return stages.get(kind, Digests.of(stated, labels), format, build);
    }

    private PairList keptNeighbours() {
        return stages.get("neighbours", records, Formats.PAIRS, () -> {
            Limits.checkHeapForSearch(corpus);
            return Neighbours.find(corpus, work);
        });
    }

    private Guess keptGuess() {
        return stages.get("guess", stated, Formats.GUESS, () -> Guess.of(corpus, keptNeighbours(), terms, work));
    }

    private FeatureTable keptTable() {
        return stages.get("features", stated, Formats.FEATURES, () -> {
            PairList candidates = keptNeighbours();
            Features features = Features.of(corpus, alignment());
            Limits.checkHeapForFeatures(
                    corpus, candidates.size(), features.list().size());
            return features.compute(candidates, work);
        });
    }
}
