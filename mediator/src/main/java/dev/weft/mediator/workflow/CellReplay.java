package dev.weft.mediator.workflow;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.CellValues;
import dev.weft.cleaning.answer.Corrections;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.quality.Answering;
import dev.weft.mediator.quality.Quality;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Holds a script's corrections against the tables of this workspace, by the test that every query puts saved ones to.
 * One that is in doubt is not saved at all.
 */
public final class CellReplay {
    private final Readings readings;
    private final Quality quality;
    private final PlanRunner runner;
    private final Consumer<String> heldBack;

    /** @param heldBack hears a sentence for each correction that is not applied */
    public CellReplay(Readings readings, Quality quality, PlanRunner runner, Consumer<String> heldBack) {
        this.readings = readings;
        this.quality = quality;
        this.runner = runner;
        this.heldBack = heldBack;
    }

    /**
     * The answers that can be saved.
     *
     * @param script all corrections of the script, which may replace each other but nobody else's answer
     */
    public List<Answering.Given> fitting(List<CellLine> lines, List<CellLine> script) {
        List<Answering.Given> given = new ArrayList<>();
        lines.stream()
                .collect(Collectors.groupingBy(CellLine::table, LinkedHashMap::new, Collectors.toList()))
                .forEach((table, own) -> {
                    RowKey key = quality.key(runner, table);
                    withoutOverruling(table, key, holding(table, key, own), script)
                            .forEach(cell -> given.add(
                                    new Answering.Given(table, cell.row(), cell.column(), any -> true, cell.value())));
                });
        return given;
    }

    private Corrections holding(TableName table, RowKey key, List<CellLine> lines) {
        TableSchema schema = readings.catalog().schema(table);
        List<SavedAnswer> answers = new ArrayList<>();
        Map<CellAnswer, String> numbers = new HashMap<>();
        for (CellLine line : lines) {
            numbers.put(line.cell(), "Line " + line.number() + ": ");
            line.on(schema, key)
                    .ifPresentOrElse(
                            answers::add,
                            () -> holdBack(
                                    "Line " + line.number() + ": ",
                                    table,
                                    line.cell(),
                                    "its row cannot be recognised in this table"));
        }
        boolean declaresTypes = readings.catalog().source(table.source()).declaresTypes();
        Corrections found = Corrections.of(runner, schema, Keyed.stored(runner.scan(table)), answers, declaresTypes);
        found.heldBack().forEach(it -> holdBack(numbers.getOrDefault(it.answer(), ""), table, it.answer(), it.why()));
        return found;
    }

    private List<CellAnswer> withoutOverruling(TableName table, RowKey key, Corrections found, List<CellLine> script) {
        Map<List<String>, CellAnswer> answered = new HashMap<>();
        readings.corrections(table, runner).namedBy(key).forEach(cell -> answered.put(place(cell), cell));
        Map<List<String>, List<CellAnswer>> scripted = script.stream()
                .filter(line -> line.table().equals(table))
                .map(CellLine::cell)
                .collect(Collectors.groupingBy(CellReplay::place));
        List<CellAnswer> free = new ArrayList<>();
        for (CellAnswer cell : found.namedBy(key)) {
            CellAnswer earlier = answered.getOrDefault(place(cell), cell);
            Column column = found.schema().column(cell.column()).orElseThrow();
            if (CellValues.same(earlier.value(), cell.value(), column)
                    || scripted.getOrDefault(place(cell), List.of()).stream()
                            .anyMatch(own -> CellValues.same(earlier.value(), own.value(), column))) {
                free.add(cell);
            } else {
                holdBack("", table, cell, "the cell is answered here with " + CellAnswer.shown(earlier.value()));
            }
        }
        return free;
    }

    private static List<String> place(CellAnswer cell) {
        return List.of(cell.row(), cell.column());
    }

    private void holdBack(String line, TableName table, CellAnswer cell, String why) {
        heldBack.accept(line + CellAnswer.shown(cell.value()) + " for " + table + "." + cell.column() + " in row "
                + cell.row() + " is held back, since " + why + ".");
    }
}
