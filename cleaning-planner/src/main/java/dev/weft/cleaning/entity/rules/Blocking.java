package dev.weft.cleaning.entity.rules;

import com.google.common.base.Suppliers;
import dev.weft.cleaning.entity.compare.FeatureTable;
import dev.weft.cleaning.entity.compare.PairFeature;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.forest.Forest;
import java.util.List;
import java.util.function.Supplier;

/** What one forest teaches about blocking: which candidates need no scoring, and which pairs should be candidates too. */
public final class Blocking {
    /** With fewer labelled matches, a rule cannot be told from luck. */
    private static final int FEWEST_MATCHES = 4;

    private final List<PairFeature> features;
    private final FeatureTable table;
    private final PairList candidates;
    private final Forest forest;
    private final ScoredSample sample;
    private final List<BlockingRule> read;
    private final Supplier<RuleSet> safe = Suppliers.memoize(this::chooseSafe);

    /**
     * Reads the rules off the paths that end in a no.
     *
     * @param guess the candidates, which the table describes and the forest was trained on
     */
    public Blocking(
            List<PairFeature> features,
            FeatureTable table,
            ScoredPairs guess,
            Forest forest,
            List<Label> labels,
            long seed) {
        this.features = features;
        this.table = table;
        this.forest = forest;
        candidates = guess.pairs();
        sample = new ScoredSample(forest, guess, labels, seed);
        read = sample.labelledMatches().length < FEWEST_MATCHES
                ? List.of()
                : forest.paths().stream()
                        .filter(path -> path.chance() < ScoredSample.POSSIBLE)
                        .flatMap(path -> BlockingRule.along(path, features))
                        .distinct()
                        .toList();
    }

    /** The rules that spare candidates from scoring. */
    public List<String> words() {
        return safe.get().rules().stream().map(rule -> rule.words(features)).toList();
    }

    /** Whether a rule drops the candidate at this place. */
    public boolean drops(int pair) {
        return safe.get().drops(pair);
    }

    /** The chance of every candidate. Those that a rule drops are not scored, and get the mean of the dropped that were. */
    public ScoredPairs chances(Work work) {
        RuleSet rules = safe.get();
        float ofDropped = sample.meanChance(rules::drops);
        float[] chances = new float[table.size()];
        work.inParallel(
                "Scoring pairs",
                chances.length,
                () -> pair -> chances[pair] = rules.drops(pair) ? ofDropped : forest.chance(pair));
        return new ScoredPairs(candidates, chances);
    }

    /**
     * Pairs that are no candidates and should be. A search loses nothing, so its rules need only spare the labelled matches.
     * The forest's doubts would blunt them, since it starts from a guess that the same long columns mislead.
     */
    public PairList missed(Corpus corpus, Work work) {
        RuleSet rules = RuleSet.choose(read, table, sample.labelledMatches(), sample.unlikely());
        return new MissedPairs(rules, features, candidates, sample).missed(corpus, work);
    }

    /** Rules that drop no labelled match, nor any pair of the sample that the forest holds possible. */
    private RuleSet chooseSafe() {
        return RuleSet.choose(sample.isTelling() ? read : List.of(), table, sample.possible(), sample.unlikely());
    }
}
