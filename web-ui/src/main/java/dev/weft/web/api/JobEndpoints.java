package dev.weft.web.api;

import static dev.weft.web.api.Endpoint.get;
import static dev.weft.web.api.Endpoint.post;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.weft.adapters.data.Rows;
import dev.weft.mediator.Result;
import dev.weft.web.call.BackgroundJob;
import dev.weft.web.call.Listing;
import dev.weft.web.call.Refusal;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Long work that goes on when its request has ended. The jobs are the same that the pages show. */
final class JobEndpoints {
    private static final int LONGEST_WAIT = 20;
    private static final Parameter ID = Kind.TEXT.of("id", "The job.").required();
    private static final Parameter WAIT = Kind.WHOLE
            .of("wait", "Wait up to so many seconds, at most " + LONGEST_WAIT + ", for the job to end.")
            .usually(0);

    private JobEndpoints() {}

    static List<Endpoint> all() {
        return List.of(
                get("/jobs", "List the jobs, newest first.").document("Jobs", (request, response) -> {
                    ArrayNode jobs = Json.MAPPER.createArrayNode();
                    request.jobs().all().forEach(job -> jobs.add(described(job)));
                    response.json(jobs);
                }),
                get("/jobs/{id}", "Say how far a job has come.")
                        .with(ID, WAIT)
                        .document("Job", (request, response) -> response.json(described(awaited(request)))),
                get("/jobs/{id}/result", "Give what a job's request would have answered, or 409 if it has no result.")
                        .with(ID, WAIT)
                        .rows(request -> result(awaited(request).status())),
                post("/jobs/{id}/cancel", "Stop a job. What it has saved stays.")
                        .with(ID, WAIT)
                        .document("Job", (request, response) -> {
                            request.jobs().get(request.text("id")).cancel(request.caller());
                            response.json(described(awaited(request)));
                        }));
    }

    /** Starts an endpoint's work as a job, and answers with where it is. */
    static void start(String words, String page, Endpoint.Tabular work, Request request, Response response) {
        request.refuseBoth("job", "format");
        BackgroundJob job = request.jobs()
                .start(request.caller(), "API: " + words.replace('/', ' '), page, (progress, cancellation) -> {
                    try {
                        return work.rows(request.inJob(progress, cancellation));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        response.context().status(HttpStatus.ACCEPTED).header("Location", "/api/jobs/" + job.id());
        response.json(described(job));
    }

    private static BackgroundJob awaited(Request request) {
        BackgroundJob job = request.jobs().get(request.text("id"));
        job.await(Duration.ofSeconds(Math.min(request.whole("wait"), LONGEST_WAIT)));
        return job;
    }

    private static ObjectNode described(BackgroundJob job) {
        BackgroundJob.Status status = job.status();
        ObjectNode object = Json.MAPPER
                .createObjectNode()
                .put("id", job.id())
                .put("title", job.title())
                .put("author", job.author())
                .put("started", job.started().toString())
                .put("state", status.state().toString());
        object.putObject("progress")
                .put("stage", status.stage().name())
                .put("done", status.stage().done())
                .put("total", status.stage().total());
        return status.failure().map(failure -> failure.addTo(object)).orElse(object);
    }

    private static Result result(BackgroundJob.Status status) {
        Listing listing = status.result()
                .orElseThrow(() -> status.failure()
                        .orElse(new Refusal(
                                HttpStatus.CONFLICT,
                                "NO_RESULT",
                                "The job is " + status.state() + ", so it has no result.")));
        List<String> notes = new ArrayList<>(listing.notes());
        if (listing.hasMore()) {
            notes.add("A job keeps only the first " + listing.rows().size() + " rows, and this one had more.");
        }
        return Result.of(
                Rows.of(
                        listing.fields(),
                        listing.rows().stream().map(Listing.Row::values).toList()),
                notes);
    }
}
