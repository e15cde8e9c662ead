package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.MatchTerms;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.judge.Judge;
import dev.weft.cleaning.entity.judge.MatchOutcome;
import dev.weft.cleaning.entity.judge.Reasons;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A learned match of some records. All that it gives is a seeded function of the records, the terms and the labels. Make
 * one for a call or a few, and drop it: the finished stages are in its folder, so nothing need wait in memory.
 *
 * <p>Each list of labels has at most one for a pair, the oldest first. The pair need not be a candidate.
 */
public final class MatchJob {
    private static final int JUDGED_QUICKLY = 1_000_000;

    private final Groundwork ground;

    /** The model of the latest call, since the next is mostly on the same labels. */
    private @Nullable Model latest;

    /**
     * Refuses records that are past the limits.
     *
     * @param folder for the stages of this match alone; it is made when needed, and may be deleted at any time
     */
    public MatchJob(Corpus corpus, MatchTerms terms, Path folder, Work work) {
        MatchLimits.checkSize(corpus);
        ground = new Groundwork(corpus, terms, new Stages(folder, work.cancellation()), work);
    }

    /** Every pair of every cluster. */
    public ScoredPairs result(List<Label> labels) {
        return model(labels).result();
    }

    /**
     * The pairs to ask about next, the most useful first. There are fewer if the budget or the candidates run out.
     *
     * @param passed pairs that have no label and must not be asked, such as those that this person has skipped
     */
    public List<PairToAsk> questions(List<Label> labels, int count, PairList passed) {
        int wanted = Math.min(count, ground.terms.budget() - labels.size());
        if (wanted <= 0 || model(labels).candidates.isEmpty()) {
            return List.of();
        }
        return new Pool(model(labels)).questions(passed.union(Label.pairs(labels)), wanted);
    }

    /** Why two records are a pair or are none. In two inputs, one must be of each. */
    public Evidence evidence(List<Label> labels, int one, int other) {
        Model model = model(labels);
        MatchOutcome outcome = model.outcome();
        int left = Math.min(one, other);
        int right = Math.max(one, other);
        int at = outcome.chances().pairs().indexOf(left, right);
        boolean isDropped = at >= 0 && model.drops(at);
        return new Evidence(
                outcome.has(left, right),
                at < 0 || isDropped
                        ? OptionalDouble.empty()
                        : OptionalDouble.of(outcome.chances().score(at)),
                Reasons.ofPair(outcome, left, right, isDropped),
                ground.alignment().evidence(ground.corpus, left, right));
    }

    /** The answers of no whose records a chain of yeses connects. */
    public List<Label> conflicts(List<Label> labels) {
        return model(labels).conflicts();
    }

    /** The columns that correspond. */
    public Alignment alignment() {
        return ground.alignment();
    }

    /** Whether the {@link #standing} takes so much longer than questions that these should not wait for it. */
    public boolean isSlowToJudge(List<Label> labels) {
        return model(labels).candidates.guess().chances().pairs().size() > JUDGED_QUICKLY;
    }

    /** How large and how good the result is, and what to do next. */
    public Standing standing(List<Label> labels) {
        Model model = model(labels);
        MatchOutcome outcome = model.outcome();
        CrossCheck check = new CrossCheck(model);
        return new Standing(
                outcome.result().pairs().size(),
                outcome.chances().pairs().size(),
                outcome.cardinality(),
                ground.alignment().attributes(),
                model.rules(),
                Judge.verdict(
                        outcome,
                        check.heldOut(),
                        model.conflicts(),
                        check.recentGain(),
                        model.candidates.guess().nothing()));
    }

    private synchronized Model model(List<Label> labels) {
        if (latest == null || !labels.equals(latest.labels)) {
            latest = new Model(ground, labels);
        }
        return latest;
    }
}
