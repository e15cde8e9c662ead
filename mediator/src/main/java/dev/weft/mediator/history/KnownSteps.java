package dev.weft.mediator.history;

import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;

/** The steps that were read so far. A saved step never changes, so each is parsed once. Safe for many threads. */
final class KnownSteps {
    private volatile List<Step> known = List.of();

    /** All steps of an open file that has no unsaved one, oldest first. */
    List<Step> in(HistoryFile history) throws SQLException {
        List<Step> old = known;
        List<Step> all = old.isEmpty() ? history.stepsFrom(0) : extended(old, history);
        known = all;
        return all;
    }

    /** The last known step is read again, to notice a file that was replaced by a backup. */
    private static List<Step> extended(List<Step> old, HistoryFile history) throws SQLException {
        Step last = old.get(old.size() - 1);
        List<Step> fresh = history.stepsFrom(last.id());
        return fresh.indexOf(last) == 0
                ? Stream.concat(old.stream(), fresh.stream().skip(1)).toList()
                : history.stepsFrom(0);
    }
}
