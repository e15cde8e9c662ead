package dev.weft.mediator.matching;

import static dev.weft.adapters.wording.Plurals.count;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.job.Evidence;
import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.MatchVerdict;
import dev.weft.cleaning.entity.judge.Suspect;
import dev.weft.mediator.declare.match.LearnedDeclaration;
import dev.weft.mediator.declare.match.LearnedMatch;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.JobOptions;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.labels.AskedPair;
import dev.weft.mediator.labels.Ballot;
import dev.weft.mediator.labels.Ballots;
import dev.weft.mediator.labels.MatchRows;
import dev.weft.mediator.labels.Pair;
import dev.weft.mediator.labels.SideBySide;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A learned match with its rows and labels as they are now, for one call.
 *
 * @param tableNotes what the user should know about the tables that were read
 */
public record OpenMatch(LearnedMatch learned, List<String> tableNotes) {
    public static OpenMatch read(Jobs jobs, String name, Progress progress, Cancellation cancellation) {
        InForce now = jobs.history().inForce();
        Definition match = MatchLookup.learned(name, now);
        try (Job job = jobs.start(now, JobOptions.reporting(progress), cancellation)) {
            return of(job, match);
        }
    }

    public static OpenMatch of(Job job, Definition match) {
        LearnedMatch read =
                job.binder().with(match, (declaration, binding) -> ((LearnedDeclaration) declaration).open(binding));
        return new OpenMatch(read, job.notes());
    }

    public String name() {
        return learned.name();
    }

    public int budget() {
        return learned.terms().budget();
    }

    public Ballots ballots() {
        return learned.ballots();
    }

    public MatchRows rows() {
        return ballots().rows();
    }

    public Standing standing() {
        return learned.job().standing(ballots().labels());
    }

    public Evidence evidence(Pair pair) {
        return learned.job().evidence(ballots().labels(), pair.left(), pair.right());
    }

    public boolean isSlowToJudge() {
        return learned.job().isSlowToJudge(ballots().labels());
    }

    public Alignment alignment() {
        return learned.job().alignment();
    }

    public SideBySide layout() {
        return new SideBySide(rows(), alignment());
    }

    /**
     * Ties come first. After them come new pairs, or for a second opinion the answered ones: first those that Weft
     * doubts, and then those with the fewest answers.
     *
     * @param passedIds the questions to leave out
     * @param person who is not to be asked what they have answered
     */
    public List<Pair> questions(
            int count,
            boolean secondOpinions,
            List<String> passedIds,
            Optional<String> person,
            List<Suspect> suspects) {
        Set<Pair> passed = passedIds.stream()
                .flatMap(id -> AskedPair.read(id, name()).in(rows()).stream())
                .collect(Collectors.toSet());
        Set<Pair> doubted = suspects.stream()
                .map(suspect -> rows().pair(suspect.left(), suspect.right()))
                .collect(Collectors.toSet());
        List<Pair> again = (secondOpinions ? ballots().all() : ballots().ties())
                .stream()
                        .filter(ballot -> !passed.contains(ballot.pair())
                                && person.flatMap(ballot::voteOf).isEmpty())
                        .sorted(Comparator.comparing(
                                        (Ballot ballot) -> ballot.verdict().isPresent())
                                .thenComparing(ballot -> !doubted.contains(ballot.pair()))
                                .thenComparing(ballot -> ballot.votes().size()))
                        .map(Ballot::pair)
                        .limit(count)
                        .toList();
        if (secondOpinions || again.size() == count) {
            return again;
        }
        PairList unwanted = PairList.of(
                Stream.concat(passed.stream(), ballots().ties().stream().map(Ballot::pair))
                        .mapToLong(pair -> PairList.pack(pair.left(), pair.right())));
        Stream<Pair> fresh = learned.job().questions(ballots().labels(), count - again.size(), unwanted).stream()
                .map(question -> rows().pair(question.left(), question.right()));
        return Stream.concat(again.stream(), fresh).toList();
    }

    /** Whole sentences on what was found, how good that probably is, and which answers have no effect. */
    public List<String> summary(Standing standing) {
        MatchVerdict verdict = standing.verdict();
        List<Label> labels = ballots().labels();
        List<String> notes = new ArrayList<>();
        notes.add(name() + " has " + count(standing.pairs(), "pair") + ", with "
                + (labels.isEmpty() ? "no labels." : count(labels.size(), "label") + "."));
        verdict.whyEmpty().ifPresent(notes::add);
        verdict.quality()
                .ifPresent(quality -> notes.add(
                        "Its precision is about " + quality.precision().describe() + ", and its recall about "
                                + quality.recall().describe() + "."));
        int conflicts = learned.job().conflicts(labels).size();
        if (conflicts > 0) {
            notes.add("A chain of yeses connects the rows of " + count(conflicts, "pair")
                    + " answered no, so they share a cluster. `weft match show --doubts` lists the answers.");
        }
        notes.addAll(ballots().notes(name()));
        return notes;
    }
}
