package dev.weft.mediator.labels;

import dev.weft.cleaning.entity.data.Label;
import dev.weft.cleaning.match.Identified;
import dev.weft.mediator.history.PairAnswer;
import dev.weft.mediator.history.PairAnswers;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The answers of one match, laid on its rows and counted. Each person's latest answer on a pair counts once. */
public final class Ballots {
    private final MatchRows rows;
    private final Map<Pair, List<PairAnswer>> counted = new LinkedHashMap<>();
    private final Map<List<String>, List<PairAnswer>> unplaced = new LinkedHashMap<>();

    /** @param answers oldest first */
    public Ballots(List<PairAnswer> answers, MatchRows rows) {
        this.rows = rows;
        for (PairAnswer answer : answers) {
            List<PairAnswer> votes = rows.find(answer.left(), answer.right())
                    .map(pair -> counted.computeIfAbsent(pair, none -> new ArrayList<>()))
                    .orElseGet(() -> unplaced.computeIfAbsent(named(answer), none -> new ArrayList<>()));
            votes.removeIf(earlier -> earlier.by().equalsIgnoreCase(answer.by()));
            if (answer.same() != null) {
                votes.add(answer);
            }
        }
        counted.values().removeIf(List::isEmpty);
    }

    /** The answers of a match, on its records. */
    public static Ballots of(PairAnswers answers, String match, List<LabelledInput> inputs, Identified records) {
        return new Ballots(answers.of(match), new MatchRows(inputs, records, answers.revisions()));
    }

    private static List<String> named(PairAnswer answer) {
        return Stream.of(answer.left(), answer.right())
                .map(row -> row.input() + " " + row.id())
                .sorted()
                .toList();
    }

    public MatchRows rows() {
        return rows;
    }

    /** The pairs that a majority has decided, in the order of their first answers. */
    public List<Label> labels() {
        return all().stream()
                .flatMap(ballot ->
                        ballot.verdict().stream().map(same -> ballot.pair().labelled(same)))
                .toList();
    }

    /** The pairs that have an answer. */
    public List<Ballot> all() {
        return counted.keySet().stream().map(this::on).toList();
    }

    public Ballot on(Pair pair) {
        return new Ballot(pair, counted.getOrDefault(pair, List.of()));
    }

    public List<Ballot> ties() {
        return all().stream().filter(ballot -> ballot.verdict().isEmpty()).toList();
    }

    /** The answers of which a row is gone, or cannot be told from others any more. */
    public List<PairAnswer> heldBack() {
        return unplaced(true);
    }

    /** The answers that were given while the match had other inputs. */
    public List<PairAnswer> ofOtherInputs() {
        return unplaced(false);
    }

    private List<PairAnswer> unplaced(boolean areCovered) {
        return unplaced.values().stream()
                .flatMap(List::stream)
                .filter(answer -> rows.covers(answer.left(), answer.right()) == areCovered)
                .toList();
    }

    /** Whether a vote differs from what its person has said of the pair so far. */
    public boolean isNews(Vote vote) {
        return !on(vote.pair()).voteOf(vote.by()).equals(Optional.ofNullable(vote.same()));
    }

    /** Whole sentences on the answers that have no effect. */
    public List<String> notes(String match) {
        List<String> notes = new ArrayList<>();
        note(ties().size(), "Pairs with as many answers for as against, which decide nothing", match, notes);
        note(
                heldBack().size(),
                "Answers held back, because a row is gone or can no longer be recognised",
                match,
                notes);
        note(
                ofOtherInputs().size(),
                "Answers that do not apply, because they were given on other inputs",
                match,
                notes);
        return notes;
    }

    private static void note(int count, String what, String match, List<String> notes) {
        if (count > 0) {
            notes.add(what + ": " + count + ". `weft match labels " + match + "` lists them.");
        }
    }
}
