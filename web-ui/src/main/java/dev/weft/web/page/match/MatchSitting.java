package dev.weft.web.page.match;

import com.google.common.collect.EvictingQueue;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.MatchFigures;
import dev.weft.mediator.PairBatch;
import dev.weft.web.page.curation.Sitting;
import dev.weft.web.page.match.MatchScreen.Turn;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The latest questions that one person was given on a match, by their numbers, and those that they skipped. */
final class MatchSitting implements Sitting {
    private static final int BATCH = 10;
    private static final int MOST_TURNS = 3 * BATCH;
    private static final int MOST_SKIPPED = 500;

    /** How long after a person's last request their open questions are kept from others. */
    private static final Duration RESERVED = Duration.ofMinutes(5);

    private final MatchAddress address;
    private final String id;
    private final boolean isSecondOpinion;
    private final NavigableMap<Integer, Turn> turns = new TreeMap<>();
    private final Queue<String> skipped = EvictingQueue.create(MOST_SKIPPED);
    private Optional<MatchFigures> figures = Optional.empty();
    private String advice = "";
    private Instant seen = Instant.now();
    private int answers;
    private boolean isOver;

    MatchSitting(MatchAddress address, String id, boolean isSecondOpinion) {
        this.address = address;
        this.id = id;
        this.isSecondOpinion = isSecondOpinion;
    }

    MatchAddress address() {
        return address;
    }

    /** The number of the last question so far. */
    synchronized int last() {
        return turns.isEmpty() ? 0 : turns.lastKey();
    }

    /**
     * Learns, and adds the questions that follow a number, unless another tab has done so meanwhile. It may take long,
     * and so holds no lock.
     *
     * @param all the open sittings, whose people should not be asked the same pairs
     */
    void extend(int after, Labeller labeller, List<MatchSitting> all) {
        List<String> reserved = all.stream()
                .filter(other -> !isSecondOpinion
                        && other.address.name().equalsIgnoreCase(address.name())
                        && !other.address.by().equalsIgnoreCase(address.by()))
                .flatMap(other -> other.reserved().stream())
                .toList();
        AskOptions options = new AskOptions(BATCH, isSecondOpinion, passed());
        PairBatch batch = labeller.questions(options.passing(reserved));
        add(after, batch.questions().isEmpty() && !reserved.isEmpty() ? labeller.questions(options) : batch);
    }

    private synchronized List<String> reserved() {
        return seen.plus(RESERVED).isAfter(Instant.now()) ? unanswered().toList() : List.of();
    }

    private synchronized List<String> passed() {
        return Stream.concat(skipped.stream(), unanswered()).toList();
    }

    private Stream<String> unanswered() {
        return turns.values().stream()
                .filter(turn -> turn.same().isEmpty())
                .map(turn -> turn.question().id());
    }

    private synchronized void add(int after, PairBatch batch) {
        if (after != last()) {
            return;
        }
        batch.questions().forEach(question -> turns.put(last() + 1, new Turn(question, Optional.empty())));
        while (turns.size() > MOST_TURNS) {
            Turn oldest = turns.pollFirstEntry().getValue();
            if (oldest.same().isEmpty()) {
                skipped.add(oldest.question().id());
            }
        }
        isOver = batch.questions().isEmpty();
        figures = batch.figures();
        advice = batch.advice();
    }

    /** Notes an answer that was saved, or taken back. */
    synchronized void answered(int number, Optional<Boolean> same) {
        Turn turn = turns.get(number);
        if (turn != null) {
            answers += (same.isPresent() ? 1 : 0) - (turn.same().isPresent() ? 1 : 0);
            turns.put(number, new Turn(turn.question(), same));
        }
    }

    /** A question by its number, or else the nearest that there is. */
    synchronized MatchScreen screen(int wanted) {
        seen = Instant.now();
        int first = turns.isEmpty() ? 1 : turns.firstKey();
        int number = Math.max(first, Math.min(wanted, last() + (isOver ? 1 : 0)));
        return new MatchScreen(
                address,
                id,
                isSecondOpinion,
                number,
                number > first,
                Optional.ofNullable(turns.get(number)),
                answers,
                last() + 1 - number,
                figures,
                advice);
    }
}
