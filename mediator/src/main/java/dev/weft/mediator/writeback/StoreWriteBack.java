package dev.weft.mediator.writeback;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.adapters.write.StoreWriter;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Sends a database its corrections, between two steps that record the beginning and the end. */
public final class StoreWriteBack {
    private final Jobs jobs;
    private final WriteSteps steps;
    private final Cancellation cancellation;

    public StoreWriteBack(Jobs jobs, Cancellation cancellation) {
        this.jobs = jobs;
        this.steps = new WriteSteps(jobs.history());
        this.cancellation = cancellation;
    }

    public Answer preview(String source) {
        return jobs.withJob(cancellation, job -> {
            String name = job.catalog().resolveSource(source);
            StoreWriter writer = storeWriter(job, name);
            WritePlan plan = plan(job, name, writer);
            List<String> notes = new ArrayList<>();
            if (WriteSteps.isUnsettled(name, job.inForce().answers())) {
                notes.add("A write-back to " + name + " began, and its end is not recorded. What it wrote is not listed"
                        + " again, and --apply records it.");
            }
            notes.add(
                    plan.openCells() == 0
                            ? Writing.nothing(name)
                            : "Nothing was changed. To write " + Plurals.count(plan.openCells(), "correction") + ", "
                                    + (job.config().source(name).writable() ? "" : markWritable(name) + " and ")
                                    + "add --apply.");
            return result(plan, "to write", writer, notes);
        });
    }

    public Answer apply(String source) {
        jobs.history().checkMay("write back");
        String name;
        try (Job job = jobs.start(cancellation)) {
            name = job.catalog().resolveSource(source);
            storeWriter(job, name);
            if (!job.config().source(name).writable()) {
                throw invalidArgument(
                        name + " is not writable, so nothing was changed. To allow it, " + markWritable(name) + ".");
            }
        }
        List<String> notes = new ArrayList<>();
        settle(name)
                .ifPresent(step -> notes.add("An earlier write-back had no recorded end. Saved as step " + step.id()
                        + ": " + step.change().describe() + "."));
        try (Job job = jobs.start(cancellation)) {
            StoreWriter writer = storeWriter(job, name);
            WritePlan plan = plan(job, name, writer);
            notes.add(write(job, plan, writer)
                    .map(step -> "Saved as step " + step.id() + ": "
                            + step.change().describe() + ". Undo cannot take that back.")
                    .orElse(Writing.nothing(name)));
            return result(plan, "written", writer, notes);
        }
    }

    private WritePlan plan(Job job, String source, StoreWriter writer) {
        WritePlan plan = new WritePlan(job, source);
        plan.open()
                .forEach(update -> writer.refusal(update, cancellation)
                        .ifPresent(why -> plan.report().skip(update, why)));
        plan.skipAmbiguous();
        return plan;
    }

    private Optional<Step> write(Job job, WritePlan plan, StoreWriter writer) {
        if (plan.open().isEmpty()) {
            return Optional.empty();
        }
        List<Step> begun = new ArrayList<>();
        try {
            writer.write(
                    plan.open(), plan.report(), () -> steps.begin(job, plan).ifPresent(begun::add), cancellation);
        } catch (WeftException failure) {
            try {
                if (!begun.isEmpty()) {
                    settle(plan.source());
                }
            } catch (WeftException leftForTheNextRun) {
                failure.addSuppressed(leftForTheNextRun);
            }
            throw failure;
        }
        return begun.isEmpty() ? Optional.empty() : Optional.of(end(plan));
    }

    /** The store has committed, so it is too late to cancel. */
    private Step end(WritePlan plan) {
        try (Job job = jobs.start(new Cancellation())) {
            return steps.end(job, plan);
        } catch (WeftException e) {
            throw new WeftException(
                    e.code(),
                    "The corrections are written to " + plan.source() + ", but that is not recorded yet. "
                            + e.getMessage() + " Then run write-back --apply again.",
                    e);
        }
    }

    private Optional<Step> settle(String source) {
        try (Job job = jobs.start(cancellation)) {
            return WriteSteps.isUnsettled(source, job.inForce().answers())
                    ? Optional.of(steps.settle(job, source))
                    : Optional.empty();
        }
    }

    private static StoreWriter storeWriter(Job job, String source) {
        if (Writing.writer(job, source) instanceof StoreWriter writer) {
            return writer;
        }
        throw invalidArgument("The files of " + source + " are never written. Ask for a corrected copy.");
    }

    private static Answer result(WritePlan plan, String state, StoreWriter writer, List<String> notes) {
        return new Answer(plan.rows(state, (row, cell) -> writer.statement(row)), Writing.notes(plan, notes));
    }

    private static String markWritable(String source) {
        return "put `writable: true` under " + source + " in weft.yaml";
    }
}
