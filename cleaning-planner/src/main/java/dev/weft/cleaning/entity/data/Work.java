package dev.weft.cleaning.entity.data;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;

/** What a long stage reports to, and is stopped by. */
public record Work(Progress progress, Cancellation cancellation) {
    /** Reports progress, and throws if the work was cancelled. */
    public void reached(String stage, long done, long total) {
        cancellation.check();
        progress.update(stage, done, total);
    }
}
