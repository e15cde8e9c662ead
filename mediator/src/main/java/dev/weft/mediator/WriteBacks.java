package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.CopyWriter;
import dev.weft.adapters.write.StoreWriter;
import dev.weft.adapters.write.Writable;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.output.Plurals;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.WholeFile;
import dev.weft.mediator.workspace.Workspace;
import dev.weft.mediator.writeback.CopyFolder;
import dev.weft.mediator.writeback.WritePlan;
import dev.weft.mediator.writeback.WriteSteps;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Puts the corrections of a source into it, or into copies of its files. Each call gives a row for each correction:
 * table, row, column, old, new, state and statement.
 */
public final class WriteBacks {
    private final Workspace workspace;
    private final Sources sources;
    private final Jobs jobs;
    private final History history;
    private final WriteSteps steps;
    private final Cancellation cancellation;

    WriteBacks(Workspace workspace, Sources sources, Jobs jobs, History history, Cancellation cancellation) {
        this.workspace = workspace;
        this.sources = sources;
        this.jobs = jobs;
        this.history = history;
        this.steps = new WriteSteps(history);
        this.cancellation = cancellation;
    }

    /** Whether the source is one of files, which get a {@link #copy} and are never written themselves. */
    public boolean isCopied(String source) {
        try (Job job = jobs.start(cancellation)) {
            return writer(job, job.catalog().resolveSource(source)) instanceof CopyWriter;
        }
    }

    /** The updates that a database would be sent. It changes nothing. */
    public Result preview(String source) {
        try (Job job = jobs.start(cancellation)) {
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
                            ? nothing(name)
                            : "Nothing was changed. To write " + Plurals.count(plan.openCells(), "correction") + ", "
                                    + (job.config().source(name).writable() ? "" : markWritable(name) + " and ")
                                    + "add --apply.");
            return result(plan, "to write", writer, notes);
        }
    }

    /** Makes those updates, in a database that is marked writable. */
    public Result apply(String source) {
        history.checkMay("write back");
        String name;
        try (Job job = jobs.start(cancellation)) {
            name = job.catalog().resolveSource(source);
            storeWriter(job, name);
            if (!job.config().source(name).writable()) {
                throw new WeftException(
                        ErrorCode.INVALID_ARGUMENT,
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
                    .orElse(nothing(name)));
            return result(plan, "written", writer, notes);
        }
    }

    /** The corrections that a {@link #copy} would try to put in. It writes nothing. */
    public Result previewCopy(String source) {
        try (Job job = jobs.start(cancellation)) {
            WritePlan plan = new WritePlan(
                    job.catalog().resolveSource(source), job.inForce().answers(), job.readings(), job.session());
            return new Result(plan.rows("to copy", (row, cell) -> null), notes(plan, List.of()));
        }
    }

    /** Writes a corrected copy of each file that has corrections, into a folder or else into the workspace. */
    public Result copy(String source, Optional<Path> folder) {
        history.checkMay("write back");
        try (Job job = jobs.start(cancellation)) {
            String name = job.catalog().resolveSource(source);
            CopyWriter writer = copyWriter(job, name);
            WritePlan plan = new WritePlan(name, job.inForce().answers(), job.readings(), job.session());
            CopyFolder copies = new CopyFolder(workspace.root(), sources.scannedPaths(job.config()), history);
            List<String> notes = copies.write(plan, writer, folder, cancellation);
            return new Result(
                    plan.rows("copied", (row, cell) -> copies.placeOf(cell)),
                    notes(plan, notes.isEmpty() ? List.of(nothing(name)) : notes));
        }
    }

    /** Writes the same copies into an empty folder, to be handed on. No step records them. */
    public Result copyUnrecorded(String source, Path folder) {
        history.checkMay("write back");
        try (Job job = jobs.start(cancellation)) {
            String name = job.catalog().resolveSource(source);
            CopyWriter writer = copyWriter(job, name);
            WritePlan plan = new WritePlan(name, job.inForce().answers(), job.readings(), job.session());
            Map<CellUpdate, String> places = new HashMap<>();
            for (CopyWriter.Copy copy : writer.copies(plan.open(), plan.report(), cancellation)) {
                Path target = folder.resolve(copy.name());
                CopyFolder.makeFolder(target.resolveSibling(""));
                WholeFile.write(target, copy::writeTo);
                copy.cells().forEach(cell -> places.put(cell, copy.name().toString()));
            }
            return new Result(
                    plan.rows("copied", (row, cell) -> String.valueOf(places.get(cell))),
                    notes(plan, places.isEmpty() ? List.of(nothing(name)) : List.of()));
        }
    }

    private WritePlan plan(Job job, String source, StoreWriter writer) {
        WritePlan plan = new WritePlan(source, job.inForce().answers(), job.readings(), job.session());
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
                    plan.open(),
                    plan.report(),
                    () -> steps.begin(plan, job.session()).ifPresent(begun::add),
                    cancellation);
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
            return steps.end(plan, job.readings(), job.session());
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
                    ? Optional.of(steps.settle(source, job.inForce().answers(), job.readings(), job.session()))
                    : Optional.empty();
        }
    }

    private static Writable.Writer writer(Job job, String source) {
        if (job.catalog().source(source) instanceof Writable writable) {
            return writable.writer();
        }
        throw new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "Weft cannot write to a store like " + source
                        + ". Its corrections stay in the workspace, and queries show them.");
    }

    private static CopyWriter copyWriter(Job job, String source) {
        if (writer(job, source) instanceof CopyWriter writer) {
            return writer;
        }
        throw new WeftException(
                ErrorCode.INVALID_ARGUMENT, source + " is a database, and only files are copied. Leave out --to.");
    }

    private static StoreWriter storeWriter(Job job, String source) {
        if (writer(job, source) instanceof StoreWriter writer) {
            return writer;
        }
        throw new WeftException(
                ErrorCode.INVALID_ARGUMENT, "The files of " + source + " are never written. Ask for a corrected copy.");
    }

    private static Result result(WritePlan plan, String state, StoreWriter writer, List<String> notes) {
        return new Result(plan.rows(state, (row, cell) -> writer.statement(row)), notes(plan, notes));
    }

    private static List<String> notes(WritePlan plan, List<String> first) {
        List<String> notes = new ArrayList<>(first);
        notes.addAll(plan.report().notes());
        if (plan.leftOut() > 0) {
            notes.add("Left out, for the reason in the column state: " + Plurals.count(plan.leftOut(), "correction")
                    + ".");
        }
        return notes;
    }

    private static String nothing(String source) {
        return source + " has no correction that can be written.";
    }

    private static String markWritable(String source) {
        return "put `writable: true` under " + source + " in weft.yaml";
    }
}
