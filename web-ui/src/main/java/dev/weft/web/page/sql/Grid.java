package dev.weft.web.page.sql;

import com.google.common.primitives.Ints;
import dev.weft.web.page.Figures;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    public String score() {
        return Figures.percent(cleanliness(), decimalsOfChange().orElse(1));
    }

    /** Such as "up from 97.1%"; "" if no change shows. */
    public String change() {
        return decimalsOfChange()
                .map(decimals ->
                        (hasRisen() ? "up from " : "down from ") + Figures.percent(before.orElseThrow(), decimals))
                .orElse("");
    }

    public boolean hasRisen() {
        return before.filter(was -> was < cleanliness()).isPresent();
    }

    /** One cell moves the mean of a large result only in its later decimals. */
    private Optional<Integer> decimalsOfChange() {
        return before.flatMap(was -> Stream.of(1, 2, 3, 4)
                .filter(decimals -> !Figures.percent(was, decimals).equals(Figures.percent(cleanliness(), decimals)))
                .findFirst());
    }

    public String classes(int column, Stretch.Cell cell) {
        return (stretch.fields().get(column).type().isNumber() ? "number " : "")
                + (cell.text() == null ? "null " : "")
                + Figures.mark(cell.cleanliness(), cell.suspects() > 0);
    }
}
