package dev.weft.mediator.review;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The questions of one sitting. Each answer changes the scores, and ranking again takes as long as scoring, so that runs
 * on another thread while the person reads the next question.
 */
public final class QuestionQueue implements AutoCloseable {
    private final BiFunction<Budget, Cancellation, List<Question>> ranking;
    private final Cancellation stop = new Cancellation();
    private final Cancellation.Registration forwarding;
    private final Set<List<Object>> asked = new HashSet<>();
    private List<Question> questions;
    private @Nullable CompletableFuture<List<Question>> running;

    /** Whether anything was answered or skipped since the latest ranking began. */
    private boolean isBehind;

    private double skippedCosts;

    /** A queue that starts with some questions, and calls the ranking for later ones. */
    public QuestionQueue(
            List<Question> first, BiFunction<Budget, Cancellation, List<Question>> ranking, Cancellation cancellation) {
        this.questions = first;
        this.ranking = ranking;
        this.forwarding = cancellation.forwardTo(stop);
    }

    /** Starts to rank by what the answer teaches. */
    public void answered(Budget left) {
        isBehind = true;
        catchUp(left);
    }

    /** A skipped cell stays in every ranking, so later ones must reach further. */
    public void skipped(Question question) {
        skippedCosts += question.cell().cost();
        isBehind = true;
    }

    /** The best question that was not asked yet. It waits beyond its patience only if it has none to give. */
    public Optional<Question> next(Budget left, Duration patience) {
        long start = System.nanoTime();
        Optional<Question> best = best(left);
        while (running != null || (isBehind && best.isEmpty())) {
            catchUp(left);
            Duration wait = best.isEmpty() ? Duration.ofDays(1) : patience.minusNanos(System.nanoTime() - start);
            if (!adopt(wait)) {
                break;
            }
            best = best(left);
            catchUp(left);
        }
        stop.check();
        best.ifPresent(question -> asked.add(place(question)));
        return best;
    }

    private Optional<Question> best(Budget left) {
        return questions.stream()
                .filter(question -> !asked.contains(place(question))
                        && left.covers(question.cell().cost()))
                .findFirst();
    }

    private static List<Object> place(Question question) {
        return List.of(
                question.cell().table(), question.cell().row(), question.cell().column());
    }

    private void catchUp(Budget left) {
        if (running == null && isBehind && !left.isSpent()) {
            Budget reach = left.plus(skippedCosts);
            running = CompletableFuture.supplyAsync(
                    () -> ranking.apply(reach, stop), work -> new Thread(work, "weft-review").start());
            isBehind = false;
        }
    }

    /** Takes over the running ranking if it ends in time. */
    private boolean adopt(Duration wait) {
        try {
            questions =
                    Objects.requireNonNull(Uninterruptibles.getUninterruptibly(Objects.requireNonNull(running), wait));
            running = null;
            return true;
        } catch (TimeoutException stillRunning) {
            return false;
        } catch (ExecutionException e) {
            running = null;
            Throwables.throwIfUnchecked(Objects.requireNonNull(e.getCause()));
            throw new IllegalStateException(e);
        }
    }

    /** Stops the ranking, and waits until it has let go of the engine. */
    @Override
    public void close() {
        forwarding.close();
        stop.cancel();
        if (running != null) {
            running.exceptionally(unwanted -> List.of()).join();
        }
    }
}
