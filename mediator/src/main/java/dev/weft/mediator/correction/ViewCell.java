package dev.weft.mediator.correction;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.cleaning.lineage.Origin;
import dev.weft.cleaning.lineage.Origins;
import dev.weft.linkage.profile.Names;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.view.StoredReading;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the one source cell that a cell of a view shows. */
final class ViewCell {
    private static final int MOST_NAMED = 3;
    private static final int MOST_COMPARED = 100;

    private final Job job;
    private final String view;
    private final Statement.Query all;
    private final RelNode plan;
    private final List<String> columns;

    /** @param view as SQL spells it */
    ViewCell(Job job, String view) {
        this.job = job;
        this.view = view;
        all = new Statement.Query("TABLE " + view, 0);
        plan = job.typedPlan(all);
        columns = ColumnLabels.labels(plan);
    }

    /** Fails with the reason unless all rows that are meant show one and the same source cell there. */
    Origin.Cell source(String typedRow, String typedColumn) {
        int column = place(typedColumn)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_COLUMN,
                        view + " has no column " + typedColumn + "." + Suggestion.didYouMean(typedColumn, columns)));
        Map<Integer, String> row = row(typedRow);
        String where = row.entrySet().stream()
                .map(part -> columns.get(part.getKey()) + "=" + part.getValue())
                .collect(Collectors.joining(","));
        List<Origin> origins = origins(row, column);
        if (origins.isEmpty()) {
            throw refusal(view + " has no row with " + where
                    + ". Name a row as COLUMN=VALUE, or by several such with commas.");
        }
        String cell = "Cannot correct " + columns.get(column) + " of " + view + " where " + where;
        for (Origin origin : origins) {
            if (origin instanceof Origin.None none) {
                throw refusal(cell + ": its value " + none.why()
                        + ". `weft sql --why` lists the source cells behind it, and you can correct one of those.");
            }
        }
        List<Origin.Cell> cells = origins.stream().map(Origin.Cell.class::cast).toList();
        if (cells.size() > 1) {
            throw refusal(cell + ": several rows are meant, and they show different source cells, such as "
                    + cells.stream()
                            .map(it -> it.column() + " in row " + it.row())
                            .collect(Collectors.joining(", "))
                    + ". Name one row as COLUMN=VALUE, or by several such with commas.");
        }
        if (!isAsShown(row)) {
            throw refusal(cell + ": its stored row differs from the one that the sources now give, so the correction"
                    + " might go to another cell than you see. Run `weft view refresh` and look again,"
                    + " or correct the source's table.");
        }
        return cells.get(0);
    }

    /** The user saw stored rows, but lineage runs on the sources, where the same name may stand for another row by now. */
    private boolean isAsShown(Map<Integer, String> row) {
        StoredReading reading = job.storedReading();
        RelNode bound = job.bound(all, reading);
        if (!reading.hasFound()) {
            return true;
        }
        RelNode stored = job.writtenOut(bound);
        if (!ColumnLabels.labels(stored).equals(columns)) {
            return false;
        }
        List<List<@Nullable Object>> shown = texts(stored, row);
        List<List<@Nullable Object>> live = texts(plan, row);
        Map<Integer, List<Origin>> origins = new HashMap<>();
        return shown.isEmpty()
                || Lists.cartesianProduct(shown, live).stream()
                        .anyMatch(pair -> IntStream.range(0, columns.size())
                                .filter(at ->
                                        !isSame(pair.get(0).get(at), pair.get(1).get(at)))
                                .allMatch(at -> origins.computeIfAbsent(at, column -> origins(row, column)).stream()
                                        .anyMatch(origin ->
                                                mayHaveShown(origin, pair.get(0).get(at)))));
    }

    /** A computed value does not tell rows apart, and a corrected cell is known by what it held. */
    private boolean mayHaveShown(Origin origin, @Nullable Object shown) {
        return !(origin instanceof Origin.Cell cell)
                || job.readings().corrections(cell.column().table(), job.session()).holding().stream()
                        .anyMatch(answer -> answer.row().equals(cell.row())
                                && answer.column().equals(cell.column().column())
                                && isSame(answer.was(), shown));
    }

    /** One correction can give a whole column more decimals. */
    private static boolean isSame(@Nullable Object one, @Nullable Object other) {
        return Objects.equals(trimmed(one), trimmed(other));
    }

    private static @Nullable String trimmed(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        String text = value.toString();
        return text.matches("-?\\d+\\.\\d+") ? StringUtils.stripEnd(StringUtils.stripEnd(text, "0"), ".") : text;
    }

    private List<List<@Nullable Object>> texts(RelNode rows, Map<Integer, String> row) {
        RelBuilder b = named(rows, row);
        b.project(b.fields().stream()
                .map(field -> Expressions.cast(field, DataType.TEXT))
                .toList());
        return run(b.sortLimit(0, MOST_COMPARED, b.fields()));
    }

    private static RelBuilder named(RelNode rows, Map<Integer, String> row) {
        RelBuilder b = Plans.on(rows);
        row.forEach((place, value) -> {
            RexNode text = Expressions.cast(b.field(place), DataType.TEXT);
            RexNode typed = Literals.text(value);
            b.filter(call("=", value.equals("NULL") ? call("coalesce", text, typed) : text, typed));
        });
        return b;
    }

    private List<List<@Nullable Object>> run(RelBuilder b) {
        return job.session().run(job.traced(b.build())).toList();
    }

    private List<Origin> origins(Map<Integer, String> row, int column) {
        Origins origins = new Origins(job.session(), table -> job.quality().key(job.session(), table));
        RelBuilder b = named(origins.addressed(plan, column), row);
        b.project(b.field(columns.size())).distinct().sortLimit(0, MOST_NAMED, b.field(0));
        return run(b).stream()
                .map(found -> origins.read(found.get(0)))
                .distinct()
                .toList();
    }

    /** The values that were typed, by column. A bare one is of the leftmost column that looks like an identifier, else the first. */
    private Map<Integer, String> row(String typed) {
        Map<Integer, String> row = new LinkedHashMap<>();
        int last = -1;
        for (String part : typed.split(",", -1)) {
            Optional<Integer> named = part.contains("=")
                    ? place(StringUtils.substringBefore(part, "=").strip())
                    : Optional.empty();
            if (named.isPresent()) {
                last = named.get();
                row.put(last, StringUtils.substringAfter(part, "="));
            } else if (last >= 0) {
                row.merge(last, "," + part, String::concat);
            } else {
                return Map.of(Math.max(0, Iterables.indexOf(columns, Names::looksLikeIdentifier)), typed);
            }
        }
        return row;
    }

    private Optional<Integer> place(String typed) {
        return new Name(typed, false).pick(columns).map(columns::indexOf);
    }

    private static WeftException refusal(String message) {
        return invalidArgument(message + " Nothing was changed.");
    }
}
