package dev.weft.mediator;

import static dev.weft.adapters.expression.Expressions.call;

import com.google.common.collect.Iterables;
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
import dev.weft.mediator.sql.ColumnLabels;
import dev.weft.mediator.sql.Statement;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.commons.lang3.StringUtils;

/** Finds the one source cell that a cell of a view shows. */
final class ViewCell {
    private static final int MOST_NAMED = 3;

    private final Job job;
    private final String view;
    private final RelNode plan;
    private final List<String> columns;

    /** @param view as SQL spells it */
    ViewCell(Job job, String view) {
        this.job = job;
        this.view = view;
        plan = job.typedPlan(new Statement.Query("TABLE " + view, 0));
        columns = plan.getRowType().getFieldNames().stream()
                .map(ColumnLabels::label)
                .toList();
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
        return cells.get(0);
    }

    private List<Origin> origins(Map<Integer, String> row, int column) {
        Origins origins = new Origins(job.session(), table -> job.quality().key(job.session(), table));
        RelBuilder b = Plans.on(origins.addressed(plan, column));
        row.forEach((place, value) ->
                b.filter(call("=", Expressions.cast(b.field(place), DataType.TEXT), Literals.text(value))));
        b.project(b.field(columns.size())).distinct().sortLimit(0, MOST_NAMED, b.field(0));
        return job.session().run(job.quality().rewrite(job.session(), b.build())).toList().stream()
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
        return new WeftException(ErrorCode.INVALID_ARGUMENT, message + " Nothing was changed.");
    }
}
