package dev.weft.web.page.sql;

import com.google.common.primitives.Ints;
import java.util.List;
import java.util.Optional;

/**
 * One page of a result.
 *
 * @param page from 1
 * @param before the result's cleanliness before the user's last change
 * @param isQuery whether it can be downloaded, saved and reviewed
 */
public record Grid(Stretch stretch, int page, Optional<Double> before, boolean isQuery, boolean mayWrite) {
    static int pages(Stretch stretch) {
        return Ints.saturatedCast(Math.max(1, (stretch.tally().rows() + stretch.pageSize() - 1) / stretch.pageSize()));
    }

    public int pages() {
        return pages(stretch);
    }

    /** The place of its first row, from 0. */
    public long start() {
        return (page - 1L) * stretch.pageSize();
    }

    public List<Stretch.Row> rows() {
        return stretch.rows().stream()
                .skip(start() - stretch.first())
                .limit(stretch.pageSize())
                .toList();
    }

    public boolean isScored() {
        return stretch.tally().cleanliness().isPresent();
    }

    public double cleanliness() {
        return stretch.tally().cleanliness().orElseThrow();
    }

    /** Such as "up from 97.1%"; "" if no change shows. */
    public String change() {
        return before.filter(was -> !Figures.percent(was).equals(Figures.percent(cleanliness())))
                .map(was -> (was < cleanliness() ? "up from " : "down from ") + Figures.percent(was))
                .orElse("");
    }

    public String classes(int column, Stretch.Cell cell) {
        return (stretch.fields().get(column).type().isNumber() ? "number " : "")
                + (cell.text() == null ? "null " : "")
                + Figures.mark(cell.cleanliness(), cell.suspects() > 0);
    }
}
