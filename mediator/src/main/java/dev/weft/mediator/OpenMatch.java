package dev.weft.mediator;

import static dev.weft.mediator.output.Plurals.count;
import static java.util.Objects.requireNonNullElse;

import dev.weft.cleaning.entity.compare.Alignment;
import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.entity.data.PairList;
import dev.weft.cleaning.entity.job.Evidence;
import dev.weft.cleaning.entity.job.Standing;
import dev.weft.cleaning.entity.judge.Suspect;
import dev.weft.cleaning.entity.judge.Verdict;
import dev.weft.mediator.declare.match.LearnedMatch;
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
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A learned match with its rows and labels as they are now, for one call.
 *
 * @param tableNotes what the user should know about the tables that were read
 */
record OpenMatch(LearnedMatch learned, List<String> tableNotes) {
    String name() {
        return learned.name();
    }

    int budget() {
        return learned.terms().budget();
    }

    Ballots ballots() {
        return learned.ballots();
    }

    MatchRows rows() {
        return ballots().rows();
    }

    Standing standing() {
        return learned.job().standing(ballots().labels());
    }

    Evidence evidence(Pair pair) {
        return learned.job().evidence(ballots().labels(), pair.left(), pair.right());
    }

    boolean isSlowToJudge() {
        return learned.job().isSlowToJudge(ballots().labels());
    }

    Alignment alignment() {
        return learned.job().alignment();
    }

    SideBySide layout() {
        return new SideBySide(rows(), alignment());
    }

    PairQuestion question(Pair pair) {
        AskedPair asked = AskedPair.of(name(), pair, rows());
        return new PairQuestion(asked.id(), asked.left().id(), asked.right().id(), lines(pair));
    }

    private List<PairQuestion.Line> lines(Pair pair) {
        SideBySide layout = layout();
        Stream<PairQuestion.Line> aligned = alignment().evidence(rows().corpus(), pair.left(), pair.right()).stream()
                .map(it -> PairQuestion.Line.of(
                        it.attribute().name(), it.left().orElse(""), it.right().orElse(""), it.likeness()));
        Stream<PairQuestion.Line> alone = layout.unaligned().stream().map(place -> {
            String value = requireNonNullElse(layout.value(pair, place), "");
            return PairQuestion.Line.of(
                    layout.column(place),
                    place.isLeft() ? value : "",
                    place.isLeft() ? "" : value,
                    OptionalDouble.empty());
        });
        return Stream.concat(aligned, alone).toList();
    }

    /**
     * Ties come first. After them come new pairs, or for a second opinion the answered ones: first those that Weft
     * doubts, and then those with the fewest answers.
     *
     * @param person who is not to be asked what they have answered
     */
    List<Pair> questions(AskOptions options, Optional<String> person, List<Suspect> suspects) {
        Set<Pair> passed = options.passed().stream()
                .flatMap(id -> AskedPair.read(id, name()).in(rows()).stream())
                .collect(Collectors.toSet());
        Set<Pair> doubted = suspects.stream()
                .map(suspect -> rows().pair(suspect.left(), suspect.right()))
                .collect(Collectors.toSet());
        List<Pair> again = (options.secondOpinions()
                        ? ballots().all()
                        : ballots().ties())
                .stream()
                        .filter(ballot -> !passed.contains(ballot.pair())
                                && person.flatMap(ballot::voteOf).isEmpty())
                        .sorted(Comparator.comparing(
                                        (Ballot ballot) -> ballot.verdict().isPresent())
                                .thenComparing(ballot -> !doubted.contains(ballot.pair()))
                                .thenComparing(ballot -> ballot.votes().size()))
                        .map(Ballot::pair)
                        .limit(options.count())
                        .toList();
        if (options.secondOpinions() || again.size() == options.count()) {
            return again;
        }
        PairList unwanted = PairList.of(
                Stream.concat(passed.stream(), ballots().ties().stream().map(Ballot::pair))
                        .mapToLong(pair -> PairList.pack(pair.left(), pair.right())));
        Stream<Pair> fresh =
                learned.job().questions(ballots().labels(), options.count() - again.size(), unwanted).stream()
                        .map(question -> rows().pair(question.left(), question.right()));
        return Stream.concat(again.stream(), fresh).toList();
    }

    /** Whole sentences on what was found, how good that probably is, and which answers have no effect. */
    List<String> summary(Standing standing) {
        Verdict verdict = standing.verdict();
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
