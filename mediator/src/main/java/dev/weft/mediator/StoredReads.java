package dev.weft.mediator;

import dev.weft.adapters.data.Rows;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.view.StoredReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Lets one query read the stored rows of materialized views, and checks those that it did read. */
final class StoredReads {
    /** A source that is silent, or needs a long scan to tell its version, must not take away what storing gained. */
    private static final Duration LONGEST_CHECK = Duration.ofSeconds(2);

    private final Jobs jobs;
    private final Job job;
    private final StoredReading reading;

    StoredReads(Jobs jobs, Job job) {
        this.jobs = jobs;
        this.job = job;
        this.reading = new StoredReading(jobs.shelf(), job);
    }

    RelNode plan(Statement.Query query) {
        return job.writtenOut(job.bound(query, reading));
    }

    /** The rows of that plan, with the job's notes and those on its views. */
    Result noted(Rows started) {
        List<String> notes = new ArrayList<>(job.notes());
        notes.addAll(reading.notesOnComputed());
        if (reading.hasRead()) {
            try (Deadline limit = new Deadline(LONGEST_CHECK, job.cancellation());
                    Job check = jobs.start(job.inForce(), SqlOptions.DEFAULT, limit.cancellation())) {
                notes.addAll(reading.notesOnRead(new Checker(jobs.shelf(), check, job.cancellation())));
            } catch (RuntimeException e) {
                started.close();
                throw e;
            }
        }
        return new Result(started, notes);
    }
}
