package dev.weft.mediator.labels;

import dev.weft.cleaning.entity.data.Corpus;
import dev.weft.mediator.history.PairAnswer;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a row of one input, and finds it again later. Exports get renumbered, and a match is full of rows that are
 * nearly equal, so a row is taken for the same only where no other could be meant.
 */
final class RowFinder {
    /** One in so many cells may change while the row stays the same. */
    private static final int CELLS_PER_CHANGE = 4;
    /** It keeps a question's id well within a spreadsheet's cell. */
    private static final int MOST_MARKS = 64;

    private final LabelledInput subject;
    private final List<@Nullable String[]> rows;
    private final List<String> ids;
    private final Revisions revisions;
    private final List<Integer> columns;
    private final Map<Integer, Integer> columnsByMark = new HashMap<>();
    private final Map<String, Integer> byId = new HashMap<>();
    private final Map<Integer, RowsByValue> indexes = new HashMap<>();

    /**
     * How a row agrees with marks, in the cells that have a value in either.
     *
     * @param revised cells that differ as a correction has made them differ
     * @param changed cells that differ otherwise
     * @param isTold whether a telling cell is among the rest
     */
    private record Fit(int cells, int revised, int changed, boolean isTold) {
        boolean isWhole() {
            return changed == 0;
        }

        boolean isExact() {
            return changed + revised == 0;
        }

        boolean isEnough(int leastAllowed) {
            return isWhole() || (isTold && changed <= Math.max(leastAllowed, cells / CELLS_PER_CHANGE));
        }
    }

    RowFinder(LabelledInput subject, Corpus.Input input, List<String> ids, Revisions revisions) {
        this.subject = subject;
        this.rows = input.rows();
        this.ids = ids;
        this.revisions = revisions;
        List<String> names = input.columns().stream().map(Corpus.Column::name).toList();
        List<Integer> anyCase = names.stream().map(SeenMarks::ofColumn).toList();
        this.columns = names.stream()
                .map(name -> Collections.frequency(anyCase, SeenMarks.ofColumn(name)) == 1
                        ? SeenMarks.ofColumn(name)
                        : SeenMarks.ofExactColumn(name))
                .toList();
        for (int place = 0; place < names.size(); place++) {
            columnsByMark.put(SeenMarks.ofExactColumn(names.get(place)), columns.get(place));
            columnsByMark.put(columns.get(place), columns.get(place));
        }
        for (int row = 0; row < ids.size(); row++) {
            byId.put(ids.get(row), row);
        }
    }

    Optional<Integer> withId(String id) {
        return Optional.ofNullable(byId.get(id));
    }

    PairAnswer.Row describe(int row) {
        List<SeenMarks.Cell> cells = IntStream.range(0, Math.min(MOST_MARKS, columns.size()))
                .mapToObj(place -> {
                    int value = SeenMarks.ofValue(rows.get(row)[place]);
                    return new SeenMarks.Cell(
                            columns.get(place),
                            value,
                            value != SeenMarks.NULL && index(place).count(value) == 1);
                })
                .toList();
        boolean isAlone = candidates(cells)
                .noneMatch(other -> other != row && fit(cells, other, false).isWhole());
        return new PairAnswer.Row(
                subject.name(), subject.keyName(), ids.get(row), new SeenMarks(isAlone, cells).written());
    }

    /** The row that was described so, if it is here and that is certain. */
    Optional<Integer> find(PairAnswer.Row seen) {
        Optional<Integer> inPlace = subject.hasColumnsOf(seen.key()) ? withId(seen.id()) : Optional.empty();
        SeenMarks marks = SeenMarks.read(seen.marks());
        List<SeenMarks.Cell> cells = known(marks);
        // A fingerprint changes with its row, but a declared key that is gone was deleted.
        if (seen.key().equals(subject.keyName())
                && subject.hasLastingIds()
                && (inPlace.isPresent() || !subject.key().isFingerprint())) {
            return inPlace.filter(row -> !marks.isAlone() || !hasMoved(cells, row));
        }
        return byCells(inPlace, marks, cells);
    }

    /** As {@link #find}, for a row that may be of another table. There an equal id proves nothing, and no column may be missing. */
    Optional<Integer> recognise(String id, SeenMarks marks) {
        List<Integer> key =
                subject.key().columns().stream().map(SeenMarks::ofColumn).toList();
        List<SeenMarks.Cell> cells = known(marks).stream()
                .map(cell -> new SeenMarks.Cell(
                        cell.column(), cell.value(), cell.isTelling() && !key.contains(cell.column())))
                .toList();
        return cells.isEmpty() || cells.size() < marks.cells().size()
                ? Optional.empty()
                : byCells(withId(id), marks, cells);
    }

    /** The cells whose columns are here. */
    private List<SeenMarks.Cell> known(SeenMarks marks) {
        return marks.cells().stream()
                .flatMap(cell -> Stream.ofNullable(columnsByMark.get(cell.column()))
                        .map(column -> new SeenMarks.Cell(column, cell.value(), cell.isTelling())))
                .toList();
    }

    private Optional<Integer> byCells(Optional<Integer> inPlace, SeenMarks marks, List<SeenMarks.Cell> cells) {
        boolean isTold = cells.stream().anyMatch(SeenMarks.Cell::isTelling);
        // What is left of a row without most of its columns may fit any other.
        if (2 * cells.size() < marks.cells().size() && !isTold) {
            return Optional.empty();
        }
        boolean wasAlone =
                marks.isAlone() && (isTold || cells.size() == marks.cells().size());
        return inPlace.filter(row -> fit(cells, row, false).isWhole())
                .or(() -> wasAlone ? theOnly(cells, Fit::isExact) : Optional.empty())
                .or(() -> inPlace.filter(row -> fit(cells, row, true).isEnough(1)))
                .or(() -> wasAlone ? theOnly(cells, fit -> fit.isEnough(0)) : Optional.empty());
    }

    /** Whether a table that replaced this one has given the id to another row, and the row another id. */
    private boolean hasMoved(List<SeenMarks.Cell> cells, int row) {
        Fit fit = fit(cells, row, true);
        return !fit.isWhole() && !fit.isTold() && theOnly(cells, Fit::isExact).isPresent();
    }

    private Optional<Integer> theOnly(List<SeenMarks.Cell> cells, Predicate<Fit> isEnough) {
        List<Integer> found = candidates(cells)
                .filter(row -> isEnough.test(fit(cells, row, false)))
                .limit(2)
                .toList();
        return found.size() == 1 ? Optional.of(found.get(0)) : Optional.empty();
    }

    /** The rows that share a telling cell, or the rarest. */
    private Stream<Integer> candidates(List<SeenMarks.Cell> cells) {
        return Stream.concat(cells.stream().filter(SeenMarks.Cell::isTelling), rarest(cells).stream())
                .flatMap(cell -> revisions.formsOf(cell).stream()
                        .flatMapToInt(index(cell)::rows)
                        .boxed())
                .distinct();
    }

    /** Out of its place, a row must show that a correction was its own: a duplicate may have the same value. */
    private Fit fit(List<SeenMarks.Cell> cells, int row, boolean isInPlace) {
        int filled = 0;
        int revised = 0;
        int changed = 0;
        boolean isTold = false;
        for (SeenMarks.Cell cell : cells) {
            String text = rows.get(row)[columns.indexOf(cell.column())];
            int now = SeenMarks.ofValue(text);
            filled += now == SeenMarks.NULL && cell.value() == SeenMarks.NULL ? 0 : 1;
            if (now == cell.value() || SeenMarks.ofText(text) == cell.value()) {
                isTold |= cell.isTelling();
            } else if (revisions.formsOf(cell).contains(now)
                    && (isInPlace || revisions.isCorrectedIn(ids.get(row), cell))) {
                revised++;
            } else {
                changed++;
            }
        }
        return new Fit(filled, revised, changed, isTold);
    }

    private Optional<SeenMarks.Cell> rarest(List<SeenMarks.Cell> cells) {
        return cells.stream().min(Comparator.comparingInt(cell -> index(cell).count(cell.value())));
    }

    private RowsByValue index(SeenMarks.Cell cell) {
        return index(columns.indexOf(cell.column()));
    }

    private RowsByValue index(int place) {
        return indexes.computeIfAbsent(place, column -> new RowsByValue(rows, column));
    }
}
