package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.forest.Forest;
import dev.weft.cleaning.entity.guess.Guess;
import dev.weft.cleaning.entity.rules.Blocking;
import java.util.List;
import java.util.function.Supplier;

/** The pairs that are compared, with their features and guessed chances. Each is read or built when first wanted. */
final class Candidates {
    /**
     * More are looked for at this number of labels, and whenever that has doubled. New candidates mean that all are
     * measured again, which most batches of questions should not wait for.
     */
    private static final int FIRST_WIDENING = 20;

    private final Groundwork ground;

    /** Those beyond the neighbours. */
    private final PairList added;

    private final HashCode digest;
    private final Supplier<Guess> guess = Suppliers.memoize(this::keptGuess);
    private final Supplier<FeatureTable> table = Suppliers.memoize(this::keptTable);

    private Candidates(Groundwork ground, PairList added) {
        this.ground = ground;
        this.added = added;
        digest = Digests.of(ground.digest, added);
    }

    /** The neighbours, and the pairs that the blocking rules of the older labels have led to. */
    static Candidates of(Groundwork ground, List<Label> labels) {
        List<Label> older = labels.subList(0, FIRST_WIDENING * Integer.highestOneBit(labels.size() / FIRST_WIDENING));
        if (older.isEmpty()) {
            return new Candidates(ground, PairList.EMPTY);
        }
        return new Candidates(
                ground, ground.stages.get("added", Digests.of(ground.digest, older), StageFormats.PAIRS, () -> {
                    Candidates before = of(ground, older.subList(0, older.size() / 2));
                    return before.isEmpty()
                            ? before.added
                            : before.added.union(
                                    before.blocking(before.forest(older), older).missed(ground.corpus, ground.work));
                }));
    }

    boolean isEmpty() {
        return guess().chances().pairs().size() == 0;
    }

    Guess guess() {
        return guess.get();
    }

    FeatureTable table() {
        return table.get();
    }

    Forest forest(List<Label> labels) {
        return Forest.train(table(), guess().chances(), labels, ground.terms.seed());
    }

    Blocking blocking(Forest forest, List<Label> labels) {
        return new Blocking(ground.features().list(), table(), guess().chances(), forest, labels, ground.terms.seed());
    }

    /** A stage that rests on these candidates and labels. */
    <T> T stage(String kind, List<Label> labels, StageFormat<T> format, Supplier<T> build) {
        return ground.stages.get(kind, Digests.of(digest, labels), format, build);
    }

    private Guess keptGuess() {
        return ground.stages.get(
                "guess",
                digest,
                StageFormats.GUESS,
                () -> Guess.of(
                        ground.corpus,
                        ground.neighbours().union(added),
                        ground.alignment(),
                        ground.terms,
                        ground.work));
    }

    private FeatureTable keptTable() {
        return ground.stages.get("features", digest, StageFormats.FEATURES, () -> {
            PairList pairs = guess().chances().pairs();
            MatchLimits.checkHeapForFeatures(
                    ground.corpus, pairs.size(), ground.features().list().size());
            return ground.features().compute(pairs, ground.work);
        });
    }
}
