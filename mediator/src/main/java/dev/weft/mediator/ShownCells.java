package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.CellValues;
import dev.weft.mediator.correction.CellEdits;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.inspect.Inspections;
import dev.weft.mediator.inspect.RowName;
import dev.weft.mediator.inspect.SourceCell;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.quality.Answering;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows source cells, and takes an answer on one only while it is as it was shown. */
final class ShownCells {
    private final Job job;
    private final Answering answering;

    ShownCells(Job job, Answering answering) {
        this.job = job;
        this.answering = answering;
    }

    CellTrace of(Inspections.Traced cell) {
        return new CellTrace(cell.column(), cell.value(), cell.hasChanged(), shown(cell.worst()), cell.count());
    }

    /** A cell whose row has left its table meanwhile is left out. */
    private List<CellTrace.Source> shown(List<SourceCell> sources) {
        Map<String, Map<String, Answering.Held>> tables = new HashMap<>();
        sources.stream()
                .collect(Collectors.groupingBy(
                        SourceCell::table, Collectors.mapping(SourceCell::row, Collectors.toSet())))
                .forEach((table, rows) ->
                        tables.put(table, answering.held(job.catalog().resolveTable(table), rows)));
        return sources.stream()
                .flatMap(source -> Stream.ofNullable(
                                tables.getOrDefault(source.table(), Map.of()).get(source.row()))
                        .map(held -> shown(source, held)))
                .toList();
    }

    private static CellTrace.Source shown(SourceCell source, Answering.Held held) {
        String column = source.column();
        String value = held.value(column);
        boolean isRepaired = !CellValues.same(
                value, source.value(), held.row().schema().column(column).orElseThrow());
        return new CellTrace.Source(
                new CellTrace.Seen(source.table(), source.row(), column, state(held, column)),
                value,
                isRepaired ? source.value() : value,
                source.cleanliness(),
                source.part(),
                source.why(),
                source.suggestion());
    }

    /** Saves what a cell should hold, given what it does hold. */
    Inspector.Answered answer(CellTrace.Seen cell, UnaryOperator<@Nullable String> right) {
        TableName table = job.catalog().resolveTable(cell.table());
        String column = job.catalog().resolveColumn(table, cell.column()).column();
        Answering.Held held = answering.held(table, Set.of(cell.row())).get(cell.row());
        if (held == null || !state(held, column).equals(cell.state())) {
            throw invalidArgument("Row " + cell.row() + " of " + table + " has changed since it was shown"
                    + (held == null
                            ? ", and is gone"
                            : ", and its " + column + " is now " + CellAnswer.shown(held.value(column)))
                    + ". Nothing was saved: open the cell again.");
        }
        Answering.Given given = new Answering.Given(
                table,
                cell.row(),
                column,
                any -> true,
                right.apply(held.value(column)),
                now -> now.texts().equals(held.row().texts()));
        Answering.Saved saved = answering.save(List.of(given));
        return new Inspector.Answered(
                CellEdits.sentence(given, saved), saved.step().map(Step::id));
    }

    /** The whole row counts, since after a new export the same key and value can belong to another. */
    private static String state(Answering.Held held, String column) {
        List<@Nullable String> texts = new ArrayList<>(held.row().texts());
        texts.add(held.value(column));
        return RowName.digest(texts);
    }
}
