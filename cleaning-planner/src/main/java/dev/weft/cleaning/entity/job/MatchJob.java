package dev.weft.cleaning.entity.job;

import com.google.common.base.Suppliers;
import com.google.common.hash.HashCode;
import dev.weft.cleaning.entity.block.Neighbours;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.data.Cardinality;
import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.cleaning.entity.data.Terms;
import dev.weft.cleaning.entity.data.Work;
import dev.weft.cleaning.entity.decide.Decider;
import dev.weft.cleaning.entity.guess.Cardinalities;
import dev.weft.cleaning.entity.guess.Guess;
import dev.weft.cleaning.entity.judge.Judge;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * A learned match of some records. All that it gives is a seeded function of the records, the terms and the labels. Make
 * one for a call or a few, and drop it: the finished stages are in its folder, so nothing need wait in memory.
 *
 * <p>Each list of labels has at most one for a pair, the oldest first. The pair need not be a candidate.
 */
public final class MatchJob {
    private final Corpus corpus;
    private final Terms terms;
    private final Work work;
    private final Stages stages;
    private final HashCode records;
    private final HashCode stated;
    private final Supplier<Guess> guess = Suppliers.memoize(this::makeGuess);

    /** @param folder for the stages of this match alone; it is made when needed, and may be deleted at any time */
    public MatchJob(Corpus corpus, Terms terms, Path folder, Work work) {
        this.corpus = corpus;
        this.terms = terms;
        this.work = work;
        stages = new Stages(folder, work.cancellation());
        records = Digests.of(corpus);
        stated = Digests.of(records, terms);
    }

    /** Every pair of every cluster. */
    public ScoredPairs result(List<Label> labels) {
        return stages.get(
                "result",
                Digests.of(stated, labels),
                Formats.SCORED,
                () -> Decider.decide(corpus, guess.get().chances(), cardinality(labels), labels, work)
                        .pairs());
    }

    /**
     * The pairs to ask about next, the most useful first. There are fewer if the budget or the candidates run out.
     *
     * @param passed pairs that have no label and must not be asked, such as those that this person has skipped
     */
    public List<Question> questions(List<Label> labels, int count, PairList passed) {
        ScoredPairs chances = guess.get().chances();
        PairList pairs = chances.pairs();
        PairList known = passed.union(
                PairList.of(labels.stream().mapToLong(label -> PairList.pack(label.left(), label.right()))));
        return IntStream.range(0, pairs.size())
                .filter(at -> known.indexOf(pairs.left(at), pairs.right(at)) < 0)
                .mapToObj(at -> new Question(pairs.left(at), pairs.right(at), chances.score(at)))
                .sorted(Comparator.comparingDouble(question -> Math.abs(question.chance() - Decider.EVEN)))
                .limit(Math.max(0, Math.min(count, terms.budget() - labels.size())))
                .toList();
    }

    /** Why two records are a pair or are none. In two inputs, one must be of each. */
    public Evidence evidence(List<Label> labels, int one, int other) {
        ScoredPairs chances = guess.get().chances();
        int at = chances.pairs().indexOf(one, other);
        boolean matched = result(labels).pairs().indexOf(one, other) >= 0;
        return new Evidence(
                matched,
                at < 0 ? OptionalDouble.empty() : OptionalDouble.of(chances.score(at)),
                matched ? "The records are in one cluster." : "The records are in different clusters.",
                Alignment.of(corpus, terms).evidence(corpus, Math.min(one, other), Math.max(one, other)));
    }

    /** How large and how good the result is, and what to do next. */
    public Standing standing(List<Label> labels) {
        ScoredPairs result = result(labels);
        return new Standing(
                result.pairs().size(),
                guess.get().chances().pairs().size(),
                cardinality(labels),
                Alignment.of(corpus, terms).attributes(),
                List.of(),
                Judge.verdict(terms, labels, result));
    }

    private Cardinality cardinality(List<Label> labels) {
        return Cardinalities.revised(
                corpus, terms, guess.get().cardinality(), guess.get().chances(), labels);
    }

    private Guess makeGuess() {
        return stages.get("guess", stated, Formats.GUESS, () -> Guess.of(corpus, neighbours(), terms, work));
    }

    private PairList neighbours() {
        return stages.get("neighbours", records, Formats.PAIRS, () -> Neighbours.find(corpus, work));
    }
}
