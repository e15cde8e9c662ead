package dev.weft.mediator.writeback;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.adapters.write.Writable;
import dev.weft.mediator.job.Job;
import java.util.ArrayList;
import java.util.List;

/** What a write-back to a database and one to copies of files have in common. */
final class Writing {
    private Writing() {}

    static Writable.Writer writer(Job job, String source) {
        if (job.catalog().source(source) instanceof Writable writable) {
            return writable.writer();
        }
        throw new WeftException(
                ErrorCode.NOT_SUPPORTED,
                "Weft cannot write to a store like " + source
                        + ". Its corrections stay in the workspace, and queries show them.");
    }

    static List<String> notes(WritePlan plan, List<String> first) {
        List<String> notes = new ArrayList<>(first);
        notes.addAll(plan.report().notes());
        if (plan.leftOut() > 0) {
            notes.add("Left out, for the reason in the column state: " + Plurals.count(plan.leftOut(), "correction")
                    + ".");
        }
        return notes;
    }

    static String nothing(String source) {
        return source + " has no correction that can be written.";
    }
}
