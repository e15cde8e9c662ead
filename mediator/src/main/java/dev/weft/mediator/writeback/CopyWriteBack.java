package dev.weft.mediator.writeback;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.write.CellUpdate;
import dev.weft.adapters.write.CopyWriter;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.workspace.Folders;
import dev.weft.mediator.workspace.WholeFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes corrected copies of the files of a source, which are never changed themselves. */
public record CopyWriteBack(Jobs jobs, Cancellation cancellation) {
    public boolean isCopied(String source) {
        try (Job job = jobs.start(cancellation)) {
            return Writing.writer(job, job.catalog().resolveSource(source)) instanceof CopyWriter;
        }
    }

    public Answer previewCopy(String source) {
        try (Job job = jobs.start(cancellation)) {
            WritePlan plan = new WritePlan(job, job.catalog().resolveSource(source));
            return new Answer(plan.rows("to copy", (row, cell) -> null), Writing.notes(plan, List.of()));
        }
    }

    public Answer copy(String source, Optional<Path> folder) {
        jobs.history().checkMay("write back");
        try (Job job = jobs.start(cancellation)) {
            String name = job.catalog().resolveSource(source);
            CopyWriter writer = copyWriter(job, name);
            WritePlan plan = new WritePlan(job, name);
            CopyFolder copies =
                    new CopyFolder(jobs.workspace().root(), jobs.sources().scannedPaths(job.config()), jobs.history());
            List<String> notes = copies.write(plan, writer, folder, cancellation);
            return new Answer(
                    plan.rows("copied", (row, cell) -> copies.placeOf(cell)),
                    Writing.notes(plan, notes.isEmpty() ? List.of(Writing.nothing(name)) : notes));
        }
    }

    public Answer copyUnrecorded(String source, Path folder) {
        jobs.history().checkMay("write back");
        try (Job job = jobs.start(cancellation)) {
            String name = job.catalog().resolveSource(source);
            CopyWriter writer = copyWriter(job, name);
            WritePlan plan = new WritePlan(job, name);
            Map<CellUpdate, String> places = new HashMap<>();
            for (CopyWriter.Copy copy : writer.copies(plan.open(), plan.report(), cancellation)) {
                Path target = folder.resolve(copy.name());
                Folders.make(target.resolveSibling(""));
                WholeFile.write(target, copy::writeTo);
                copy.cells().forEach(cell -> places.put(cell, copy.name().toString()));
            }
            return new Answer(
                    plan.rows("copied", (row, cell) -> String.valueOf(places.get(cell))),
                    Writing.notes(plan, places.isEmpty() ? List.of(Writing.nothing(name)) : List.of()));
        }
    }

    private static CopyWriter copyWriter(Job job, String source) {
        if (Writing.writer(job, source) instanceof CopyWriter writer) {
            return writer;
        }
        throw invalidArgument(source + " is a database, and only files are copied. Leave out --to.");
    }
}
