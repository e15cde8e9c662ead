package dev.weft.web.page.sql;

import com.google.common.base.Stopwatch;
import com.google.common.primitives.Ints;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Format;
import dev.weft.mediator.Inspector;
import dev.weft.mediator.Result;
import dev.weft.web.call.Call;
import dev.weft.web.page.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.OptionalDouble;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Some pages of a result, and a tally of all rows that were read. No other rows are kept.
 *
 * @param id names it among those that are remembered
 * @param first the place of the first kept row, from 0
 */
public record Stretch(
        String id,
        Asked asked,
        List<Field> fields,
        long first,
        List<Row> rows,
        Tally tally,
        List<String> notes,
        Duration time) {
    private static final int PAGES = 10;
    private static final int CELLS_OF_A_PAGE = 4_000;
    private static final int FEWEST_ROWS = 10;
    private static final int MOST_ROWS = 100;
    private static final int LONGEST_TEXT = 500;

    /** How many rows are counted past the kept ones, unless all are asked for. */
    private static final int COUNTED = 100_000;

    /** A row, whose name is "" if it has no scores. */
    public record Row(String name, List<Cell> cells) {}

    /** A value as text, perhaps shortened. With no scores it counts as clean. */
    public record Cell(@Nullable String text, double cleanliness, long suspects) {}

    /**
     * The rows that were read.
     *
     * @param isAll whether the result has no more
     * @param cleanliness the mean over their cells, if they have scores
     * @param suspect how many of their cells have a suspect behind them
     * @param lost about how many rows suspect cells keep out of the result
     */
    public record Tally(long rows, boolean isAll, OptionalDouble cleanliness, long suspect, long lost) {}

    /** Runs a statement that changes nothing, and keeps the rows round a page, which counts from 1. */
    static Stretch read(Call call, Asked asked, int page, boolean countsAll) {
        Cancellation cancellation = call.cancellation();
        Reading reading = new Reading(asked, page, countsAll, Stopwatch.createStarted());
        if (asked.plain() || Inspector.effect(asked.text()) != Inspector.Effect.ROWS) {
            return reading.of(call.weft().sql(asked.text(), asked.options(), cancellation), List.of());
        }
        try {
            return reading.of(asked.inspector(call).rows(asked.text()), List.of());
        } catch (WeftException e) {
            if (!e.code().isCallersMistake() || e.code() == ErrorCode.TIMEOUT || e.code() == ErrorCode.CANCELLED) {
                throw e;
            }
            return reading.of(
                    call.weft().sql(asked.text(), asked.options(), cancellation),
                    List.of("These rows have no scores. " + e.getMessage()));
        }
    }

    int pageSize() {
        return pageSize(fields.size());
    }

    private static int pageSize(int columns) {
        return Ints.constrainToRange(CELLS_OF_A_PAGE / Math.max(1, columns), FEWEST_ROWS, MOST_ROWS);
    }

    boolean has(int page) {
        long start = (page - 1L) * pageSize();
        return start >= first && start < first + rows.size();
    }

    /** About how many bytes it takes. */
    int weight() {
        return rows.stream()
                .flatMap(row -> row.cells().stream())
                .mapToInt(cell -> 80 + 2 * StringUtils.length(cell.text()))
                .sum();
    }

    private record Reading(Asked asked, int page, boolean countsAll, Stopwatch watch) {
        Stretch of(Result result, List<String> notes) {
            try (result) {
                int width = result.fields().size();
                long size = (long) PAGES * pageSize(width);
                long first = (page - 1) / PAGES * size;
                long last = countsAll ? Long.MAX_VALUE : first + COUNTED;
                List<Row> rows = new ArrayList<>();
                DoubleSummaryStatistics scores = new DoubleSummaryStatistics();
                long count = 0;
                long suspect = 0;
                for (; count < last && result.next(); count++) {
                    if (count >= first && count < first + size) {
                        rows.add(row(result));
                    }
                    for (int column = 0; result.hasQuality() && column < width; column++) {
                        scores.accept(result.cleanliness(column));
                        suspect += Long.signum(result.suspects(column));
                    }
                }
                Tally tally = new Tally(
                        count,
                        count < last || !result.next(),
                        scores.getCount() == 0 ? OptionalDouble.empty() : OptionalDouble.of(scores.getAverage()),
                        suspect,
                        result.rowsLost().orElse(0));
                List<String> all =
                        Stream.concat(notes.stream(), result.notes().stream()).toList();
                return new Stretch(
                        UUID.randomUUID().toString(), asked, result.fields(), first, rows, tally, all, watch.elapsed());
            }
        }

        private static Row row(Result result) {
            List<Cell> cells = new ArrayList<>();
            for (int column = 0; column < result.fields().size(); column++) {
                Object value = result.get(column);
                String text = value == null ? null : Texts.shortened(Format.text(value), LONGEST_TEXT);
                cells.add(
                        result.hasQuality()
                                ? new Cell(text, result.cleanliness(column), result.suspects(column))
                                : new Cell(text, 1, 0));
            }
            return new Row(result.hasQuality() ? result.rowName() : "", cells);
        }
    }
}
