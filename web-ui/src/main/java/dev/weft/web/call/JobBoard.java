package dev.weft.web.call;

import com.google.common.util.concurrent.MoreExecutors;
import dev.weft.adapters.error.ErrorCode;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** The jobs of one server. They end with it, and the newest that are over are remembered. */
public final class JobBoard implements AutoCloseable {
    private static final int MOST_OPEN = 32;
    private static final int REMEMBERED = 100;
    private static final int SECONDS_TO_STOP = 10;

    private final ExecutorService threads;
    private final Duration queryTime;
    private final Deque<BackgroundJob> jobs = new ArrayDeque<>();

    JobBoard(Limits limits) {
        threads = Executors.newFixedThreadPool(limits.jobs());
        queryTime = limits.queryTime();
    }

    /** Starts a job, given the URL of the page that will show what it did. */
    public synchronized BackgroundJob start(Caller caller, String title, String page, BackgroundJob.Work work) {
        if (open().size() >= MOST_OPEN) {
            throw new Refusal(
                    HttpStatus.TOO_MANY_REQUESTS,
                    ErrorCode.LIMIT_EXCEEDED,
                    MOST_OPEN + " jobs are running or waiting. Cancel one, or try again later.");
        }
        BackgroundJob job = new BackgroundJob(title, caller, page);
        jobs.addFirst(job);
        jobs.removeAll(jobs.stream()
                .filter(each -> each.status().state().isOver())
                .skip(REMEMBERED)
                .toList());
        // All that a reader can start is a query. Others' jobs, such as a profile, may rightly take hours.
        threads.execute(() -> job.run(work, caller.mayWrite() ? Duration.ZERO : queryTime));
        return job;
    }

    /** The newest first. */
    public synchronized List<BackgroundJob> all() {
        return List.copyOf(jobs);
    }

    /** Those that are running or waiting. */
    public List<BackgroundJob> open() {
        return all().stream().filter(job -> !job.status().state().isOver()).toList();
    }

    public BackgroundJob get(String id) {
        return all().stream()
                .filter(job -> job.id().equals(id))
                .findAny()
                .orElseThrow(() -> new Refusal(
                        HttpStatus.NOT_FOUND,
                        "UNKNOWN_JOB",
                        "There is no such job. The server remembers its last " + REMEMBERED + ", until it stops."));
    }

    @Override
    public void close() {
        all().forEach(BackgroundJob::stop);
        MoreExecutors.shutdownAndAwaitTermination(threads, SECONDS_TO_STOP, TimeUnit.SECONDS);
    }
}
