package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.writeback.CopyWriteBack;
import dev.weft.mediator.writeback.StoreWriteBack;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Puts the corrections of a source into it, or into copies of its files. Each call gives a row for each correction:
 * table, row, column, old, new, state and statement.
 */
public final class WriteBacks {
    private final StoreWriteBack store;
    private final CopyWriteBack copies;

    WriteBacks(Jobs jobs, Cancellation cancellation) {
        this.store = new StoreWriteBack(jobs, cancellation);
        this.copies = new CopyWriteBack(jobs, cancellation);
    }

    /** Whether the source is one of files, which get a {@link #copy} and are never written themselves. */
    public boolean isCopied(String source) {
        return copies.isCopied(source);
    }

    /** The updates that a database would be sent, or what a {@link #copy} would try to put in. It changes nothing. */
    public Result preview(String source) {
        return new Result(isCopied(source) ? copies.previewCopy(source) : store.preview(source));
    }

    /** Makes those updates, in a database that is marked writable. */
    public Result apply(String source) {
        return new Result(store.apply(source));
    }

    /** Writes a corrected copy of each file that has corrections, into a folder or else into the workspace. */
    public Result copy(String source, Optional<Path> folder) {
        return new Result(copies.copy(source, folder));
    }

    /** Writes the same copies into an empty folder, to be handed on. No step records them. */
    public Result copyUnrecorded(String source, Path folder) {
        return new Result(copies.copyUnrecorded(source, folder));
    }
}
