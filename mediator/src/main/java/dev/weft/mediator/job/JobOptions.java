package dev.weft.mediator.job;

import dev.weft.adapters.data.Progress;

/**
 * How a job reads and plans.
 *
 * @param raw whether tables are read as stored, without the user's corrections
 * @param pushdown whether stores may do more than send columns
 * @param runs false if its plans are only explained, so that a cluster need be given no rows
 */
public record JobOptions(Progress progress, boolean raw, boolean pushdown, boolean runs) {
    public static final JobOptions USUAL = reporting(Progress.NONE);

    public static JobOptions reporting(Progress progress) {
        return new JobOptions(progress, false, true, true);
    }
}
