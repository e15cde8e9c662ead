package dev.weft.cleaning.entity.job;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.judge.Judge;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;

/**
 * A learned match of some records. All that it gives is a seeded function of the records, the terms and the labels. Make
 * one for a call or a few, and drop it: the finished stages are in its folder, so nothing need wait in memory.
 *
 * <p>Each list of labels has at most one for a pair, the oldest first. The pair need not be a candidate.
 */
public final class MatchJob {
    private final Groundwork ground;

    /**
     * Refuses records that are past the limits.
     *
     * @param folder for the stages of this match alone; it is made when needed, and may be deleted at any time
     */
    public MatchJob(Corpus corpus, Terms terms, Path folder, Work work) {
        Limits.checkSize(corpus);
        ground = new Groundwork(corpus, terms, new Stages(folder, work.cancellation()), work);
    }

    /** Every pair of every cluster. */
    public ScoredPairs result(List<Label> labels) {
        return new Model(ground, labels).result();
    }

    /**
     * The pairs to ask about next, the most useful first. There are fewer if the budget or the candidates run out.
     *
     * @param passed pairs that have no label and must not be asked, such as those that this person has skipped
     */
    public List<Question> questions(List<Label> labels, int count, PairList passed) {
        int wanted = Math.min(count, ground.terms.budget() - labels.size());
        if (wanted <= 0 || ground.guess().chances().pairs().size() == 0) {
            return List.of();
        }
        PairList labelled = PairList.of(labels.stream().mapToLong(label -> PairList.pack(label.left(), label.right())));
        return new Pool(ground, labels).questions(passed.union(labelled), wanted);
    }

    /** Why two records are a pair or are none. In two inputs, one must be of each. */
    public Evidence evidence(List<Label> labels, int one, int other) {
        Model model = new Model(ground, labels);
        ScoredPairs chances = model.chances();
        int at = chances.pairs().indexOf(one, other);
        boolean matched = model.result().pairs().indexOf(one, other) >= 0;
        return new Evidence(
                matched,
                at < 0 ? OptionalDouble.empty() : OptionalDouble.of(chances.score(at)),
                matched ? "The records are in one cluster." : "The records are in different clusters.",
                ground.alignment().evidence(ground.corpus, Math.min(one, other), Math.max(one, other)));
    }

    /** How large and how good the result is, and what to do next. */
    public Standing standing(List<Label> labels) {
        Model model = new Model(ground, labels);
        ScoredPairs result = model.result();
        return new Standing(
                result.pairs().size(),
                model.chances().pairs().size(),
                model.cardinality(),
                ground.alignment().attributes(),
                List.of(),
                Judge.verdict(ground.terms, labels, result));
    }
}
