package dev.weft.web.page;

import dev.weft.web.call.Call;
import dev.weft.web.call.Job;
import java.time.Duration;
import java.util.List;

/** The list of jobs, and one job with its progress. */
public final class JobPages {
    /** How long a request waits for news of a job, so that a short one never shows a bar. */
    private static final Duration PATIENCE = Duration.ofMillis(600);

    private JobPages() {}

    public static void route(Routes routes) {
        routes.get(
                "/jobs",
                call -> new View.Page(
                        "Jobs", "/jobs", "job/list.jte", call.jobs().all()));
        routes.get("/job", call -> new View.Page(job(call).title(), "/jobs", "job/page.jte", job(call)));
        routes.get("/job/progress", call -> {
            Job job = job(call);
            Job.Status status = job.await(PATIENCE);
            return status.state().isOver() ? onward(job, status) : new View.Part("job/progress.jte", job);
        });
        routes.post("/job/cancel", call -> {
            job(call).cancel(call.caller());
            return new View.Redirect(Urls.job(job(call).id()), List.of());
        });
    }

    /**
     * Starts a job, and leads to its progress. One that is done, and has no rows to show, leads on to its own page.
     *
     * @param page the URL of the page that shows what it did
     */
    public static View start(Call call, String title, String page, Job.Work work) {
        Job job = call.jobs().start(call.caller(), title, page, work);
        Job.Status status = job.await(PATIENCE);
        if (status.failure().isPresent()) {
            throw status.failure().get();
        }
        return onward(job, status);
    }

    private static View onward(Job job, Job.Status status) {
        return status.result()
                .filter(result -> result.rows().isEmpty())
                .map(result -> new View.Redirect(job.page(), result.notes()))
                .orElse(new View.Redirect(Urls.job(job.id()), List.of()));
    }

    private static Job job(Call call) {
        return call.jobs().get(call.required("id"));
    }
}
