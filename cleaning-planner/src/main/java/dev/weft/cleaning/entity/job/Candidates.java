package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.guess.Guess;
import java.util.List;
import java.util.function.Supplier;

/** The pairs that are compared, with their features and guessed chances. Each is read or built when first wanted. */
final class Candidates {
    private final long seed;
    private final Supplier<Guess> guess;
    private final Supplier<FeatureTable> table;

    /** @param prefix sets the kinds of these stages apart from those of other candidates */
    Candidates(Groundwork ground, String prefix, HashCode digest, Supplier<PairList> pairs) {
        seed = ground.terms.seed();
        guess = Suppliers.memoize(() -> ground.stages.get(
                prefix + "guess",
                digest,
                Formats.GUESS,
                () -> Guess.of(ground.corpus, pairs.get(), ground.terms, ground.work)));
        table = Suppliers.memoize(() -> ground.stages.get(prefix + "features", digest, Formats.FEATURES, () -> {
            PairList measured = guess().chances().pairs();
            Limits.checkHeapForFeatures(
                    ground.corpus, measured.size(), ground.features().list().size());
            return ground.features().compute(measured, ground.work);
        }));
    }

    Guess guess() {
        return guess.get();
    }

    FeatureTable table() {
        return table.get();
    }

    Forest forest(List<Label> labels) {
        return Forest.train(table(), guess().chances(), labels, seed);
    }
}
