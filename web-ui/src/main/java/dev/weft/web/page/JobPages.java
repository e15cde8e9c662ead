package dev.weft.web.page;

import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import dev.weft.web.call.BackgroundJob;
import dev.weft.web.call.Call;
import java.time.Duration;

/** The list of jobs, and one job with its progress. */
public final class JobPages {
    /** How long a request waits for news of a job, so that a short one never shows a bar. */
    private static final Duration PATIENCE = Duration.ofMillis(600);

    /** A job as one caller sees it. Its status is read once, since a job that ends in between would not lead on. */
    public record Shown(BackgroundJob job, BackgroundJob.Status status, boolean mayCancel) {}

    private JobPages() {}

    public static void route(Routes routes) {
        routes.get(
                "/jobs",
                call -> new View.Page(
                        "Jobs", "/jobs", "job/list.jte", call.jobs().all()));
        routes.get("/job", JobPages::page);
        routes.get("/job/progress", call -> {
            BackgroundJob job = job(call);
            BackgroundJob.Status status = job.await(PATIENCE);
            return status.state().isOver() ? onward(job, status) : new View.Part("job/progress.jte", job);
        });
        routes.post("/job/cancel", call -> {
            job(call).cancel(call.caller());
            return new View.Redirect(Urls.job(job(call).id()));
        });
    }

    /**
     * Starts a job, and leads to its progress. One that is done, and has no rows to show, leads on to its own page.
     *
     * @param page the URL of the page that shows what it did
     */
    public static View start(Call call, String title, String page, BackgroundJob.Work work) {
        BackgroundJob job = call.jobs().start(call.caller(), title, page, work);
        BackgroundJob.Status status = job.await(PATIENCE);
        if (status.failure().isPresent()) {
            throw status.failure().get();
        }
        return status.state().isOver()
                ? onward(job, status)
                : new View.Redirect(Urls.of("/job", "id", job.id(), "follow", true));
    }

    /** A statement that changes something is a job, since a match learns and a materialized view is filled. */
    public static View startStatement(Call call, String title, String page, String statement) {
        Weft weft = call.weft();
        return start(
                call,
                title,
                page,
                (progress, cancellation) ->
                        weft.sql(statement, SqlOptions.DEFAULT.withProgress(progress), cancellation));
    }

    /** A job may end on the way to its page. It then leads on, but only once, or the back button would bounce. */
    private static View page(Call call) {
        BackgroundJob job = job(call);
        boolean isFollowed = call.flag("follow") && job.isFirstLook();
        BackgroundJob.Status status = job.status();
        return isFollowed && status.state().isOver()
                ? onward(job, status)
                : new View.Page(
                        job.title(), "/jobs", "job/page.jte", new Shown(job, status, job.yieldsTo(call.caller())));
    }

    private static View onward(BackgroundJob job, BackgroundJob.Status status) {
        return status.result()
                .filter(result -> result.rows().isEmpty())
                .map(result -> new View.Redirect(job.page(), result.notes()))
                .orElse(new View.Redirect(Urls.job(job.id())));
    }

    private static BackgroundJob job(Call call) {
        return call.jobs().get(call.required("id"));
    }
}
