package dev.weft.web.call;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Result;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Long work that goes on when its request has ended. */
public final class BackgroundJob {
    /** What a job does. */
    @FunctionalInterface
    public interface Work {
        Result run(Progress progress, Cancellation cancellation);
    }

    /** Where a job stands. It prints in lower case. */
    public enum State {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        CANCELLED;

        public boolean isOver() {
            return this != WAITING && this != RUNNING;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** How far the present stage has come. Its total is 0 while that is unknown. */
    public record Stage(String name, long done, long total) {}

    /** A job at one moment. It has a result if it is done, and a failure if it failed. */
    public record Status(State state, Stage stage, Optional<Listing> result, Optional<Refusal> failure) {}

    private final String id = UUID.randomUUID().toString();
    private final Instant started = Instant.now();
    private final Cancellation cancellation = new Cancellation();
    private final CompletableFuture<Status> end = new CompletableFuture<>();
    private final AtomicBoolean isUnseen = new AtomicBoolean(true);
    private final String title;
    private final Caller starter;
    private final String page;
    private volatile boolean isStopped;
    private volatile Status status = going(State.WAITING, new Stage("Waiting for other jobs", 0, 0));

    BackgroundJob(String title, Caller starter, String page) {
        this.title = title;
        this.starter = starter;
        this.page = page;
    }

    private static Status going(State state, Stage stage) {
        return new Status(state, stage, Optional.empty(), Optional.empty());
    }

    /** A limit of zero is none. */
    void run(Work work, Duration limit) {
        try (Cancellation.Registration ignored = cancellation.cancelAfter(limit, Limits.ASK_FOR_LESS)) {
            cancellation.check();
            status = going(State.RUNNING, new Stage("Starting", 0, 0));
            Progress progress = (stage, done, total) -> status = going(State.RUNNING, new Stage(stage, done, total));
            Listing result = Listing.of(work.run(progress, cancellation));
            end.complete(new Status(State.DONE, status.stage(), Optional.of(result), Optional.empty()));
        } catch (RuntimeException | Error e) {
            end.complete(
                    isStopped
                            ? going(State.CANCELLED, status.stage())
                            : new Status(State.FAILED, status.stage(), Optional.empty(), Optional.of(Refusal.of(e))));
        }
    }

    public String id() {
        return id;
    }

    public String title() {
        return title;
    }

    public String author() {
        return starter.name();
    }

    public Instant started() {
        return started;
    }

    /** The URL of the page that shows what it did. */
    public String page() {
        return page;
    }

    /** True the first time that it is asked, and never again. */
    public boolean isFirstLook() {
        return isUnseen.getAndSet(false);
    }

    public Status status() {
        return end.getNow(status);
    }

    /** The status once the job is over, or after this long. */
    public Status await(Duration most) {
        return end.copy()
                .completeOnTimeout(status, most.toMillis(), TimeUnit.MILLISECONDS)
                .thenApply(unused -> status())
                .join();
    }

    /** Someone who may only read can cancel only what a reader of the same name started. */
    public boolean yieldsTo(Caller caller) {
        return caller.mayWrite() || (!starter.mayWrite() && starter.name().equals(caller.name()));
    }

    public void cancel(Caller caller) {
        if (!yieldsTo(caller)) {
            throw new WeftException(ErrorCode.FORBIDDEN, "With read-only access you can cancel only your own jobs.");
        }
        stop();
    }

    void stop() {
        isStopped = true;
        cancellation.cancel();
        if (status.state() == State.WAITING) {
            end.complete(going(State.CANCELLED, status.stage()));
        }
    }
}
