package dev.weft.mediator.view.store;

import java.util.List;
import java.util.stream.Stream;

/**
 * Stored rows, which may repeat. A row's number is its position in all the parts, one after another.
 *
 * @param parts at least one
 * @param removals files of the numbers of rows that no longer count
 */
public record Bag(List<Part> parts, List<Part> removals) {
    public long rows() {
        return rowsIn(parts) - rowsIn(removals);
    }

    /** Whether this is the other bag with only parts and removals added. */
    public boolean continues(Bag earlier) {
        return startsWith(parts, earlier.parts) && startsWith(removals, earlier.removals);
    }

    Stream<Part> files() {
        return Stream.concat(parts.stream(), removals.stream());
    }

    static long rowsIn(List<Part> parts) {
        return parts.stream().mapToLong(Part::rows).sum();
    }

    private static boolean startsWith(List<Part> all, List<Part> first) {
        return all.size() >= first.size() && all.subList(0, first.size()).equals(first);
    }
}
