package dev.weft.adapters.data;

/** Hears how far a long job has come. It may be called from any thread. */
@FunctionalInterface
public interface Progress {
    Progress NONE = (stage, done, total) -> {};

    /**
     * Reports that {@code done} of a stage's {@code total} parts are finished.
     *
     * @param stage a few words such as "Profiling tables"; other words begin a new stage
     */
    void update(String stage, long done, long total);
}
