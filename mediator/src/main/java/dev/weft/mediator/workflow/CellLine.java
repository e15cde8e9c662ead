package dev.weft.mediator.workflow;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.Witness;
import dev.weft.cleaning.key.RowKey;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.labels.SeenMarks;
import dev.weft.mediator.workflow.script.CommandCall;
import dev.weft.mediator.workflow.script.Line;
import dev.weft.mediator.workflow.script.Verb;
import dev.weft.mediator.workflow.script.Written;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * A {@code correct} line.
 *
 * @param key what its row is named by, if not by the table's own key
 * @param seen hashes of the row's other cells
 * @param only the one table that it may be applied to, where those are not known
 */
public record CellLine(
        int number,
        TableName table,
        CellAnswer cell,
        Optional<RowKey> key,
        List<SeenMarks.Cell> seen,
        Optional<String> only) {
    static Line of(SavedAnswer answer, String table) {
        CellAnswer cell = answer.cell();
        String guard = answer.witness().cells().isEmpty()
                ? "only=" + Written.text(answer.table().toString())
                : "seen=" + Written.text(written(answer.witness()));
        return Line.of(
                Verb.CORRECT,
                String.join(
                        " ",
                        table,
                        Written.value(cell.row()),
                        Written.text(cell.column()),
                        Written.text(cell.value()),
                        "was=" + Written.text(cell.was()),
                        "key="
                                + Written.list(answer.key().columns().stream()
                                        .map(Written::text)
                                        .toList()),
                        guard),
                "");
    }

    private static String written(Witness witness) {
        List<SeenMarks.Cell> cells = new TreeMap<>(witness.cells())
                .entrySet().stream()
                        .map(it -> new SeenMarks.Cell(
                                SeenMarks.ofExactColumn(it.getKey()),
                                it.getValue(),
                                witness.telling().contains(it.getKey())))
                        .toList();
        return new SeenMarks(false, cells).written();
    }

    /** Reads a line whose parameters are filled in. */
    public static CellLine read(Line line, Catalog catalog) {
        CommandCall call = line.call();
        List<String> key = call.list("key");
        if (call.has("key") && key.isEmpty() && !call.argument(1).matches("\\w+#[1-9]\\d{0,8}")) {
            throw invalidArgument("With key=(), a row is named by its fingerprint, as `weft errors` shows it.");
        }
        return new CellLine(
                line.number(),
                catalog.resolveTable(call.argument(0)),
                new CellAnswer(call.argument(1), call.argument(2), call.required("was"), call.nullable(3)),
                Optional.of(key.isEmpty() ? RowKey.FINGERPRINT : new RowKey(RowKey.Origin.CONFIGURED, key))
                        .filter(given -> call.has("key")),
                call.text("seen")
                        .map(marks -> SeenMarks.read(LabelLine.checked(marks)).cells())
                        .orElse(List.of()),
                call.text("only"));
    }

    /** The answer, unless its row cannot be recognised in such a table. */
    Optional<SavedAnswer> on(TableSchema schema, RowKey own) {
        Map<Integer, String> columns = new HashMap<>();
        schema.columnNames().forEach(name -> columns.put(SeenMarks.ofExactColumn(name), name));
        Map<String, Integer> cells = new HashMap<>();
        Set<String> telling = new HashSet<>();
        for (SeenMarks.Cell other : seen) {
            String name = columns.get(other.column());
            if (name == null) {
                return Optional.empty();
            }
            cells.put(name, other.value());
            if (other.isTelling()) {
                telling.add(name);
            }
        }
        return Optional.of(new SavedAnswer(table, key.orElse(own), new Witness(cells, telling), cell))
                .filter(answer -> only.stream().allMatch(table.toString()::equals));
    }
}
