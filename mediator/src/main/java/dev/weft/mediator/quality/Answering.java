package dev.weft.mediator.quality;

import static java.util.stream.Collectors.toSet;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.answer.CellValues;
import dev.weft.cleaning.answer.RowChoice;
import dev.weft.cleaning.answer.SavedAnswer;
import dev.weft.cleaning.answer.StoredRow;
import dev.weft.cleaning.answer.StoredRows;
import dev.weft.cleaning.answer.Witness;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.mediator.catalog.Readings;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.history.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Checks a person's answers against the sources, and makes one step of them. */
public final class Answering {
    /**
     * One answer as it was given.
     *
     * @param column exactly as the table spells it
     * @param seen tells whether a text, or NULL, is what the person saw in the cell
     * @param value the right value as text, or NULL
     * @param isSameRow tells whether the row that has this key now is the one that the person saw
     */
    public record Given(
            TableName table,
            String row,
            String column,
            Predicate<@Nullable String> seen,
            @Nullable String value,
            Predicate<StoredRow> isSameRow) {
        public Given(
                TableName table, String row, String column, Predicate<@Nullable String> seen, @Nullable String value) {
            this(table, row, column, seen, value, any -> true);
        }
    }

    /** What was saved. With no step, every answer was in force already. */
    public record Saved(Optional<Step> step, List<SavedAnswer> answers) {}

    /** A row as its source holds it, and the answers in force on its cells, by column. */
    public record Held(StoredRow row, Map<String, CellAnswer> answers) {
        /** What a cell holds before any rule. */
        public @Nullable String value(String column) {
            CellAnswer answer = answers.get(column);
            return answer == null ? row.text(column) : answer.value();
        }
    }

    private record Found(TableSchema schema, RowKey key, StoredRows table, Map<String, List<StoredRow>> rows) {}

    /** An answer cannot be taken, so none was. */
    public static final class Refused extends WeftException {
        private static final long serialVersionUID = 1;

        private final int index;

        Refused(int index, String why) {
            super(ErrorCode.INVALID_ARGUMENT, why);
            this.index = index;
        }

        /** Its place among those given, from 0. */
        public int index() {
            return index;
        }
    }

    private final Quality quality;
    private final Readings readings;
    private final PlanRunner runner;
    private final History history;

    public Answering(Quality quality, Readings readings, PlanRunner runner, History history) {
        this.quality = quality;
        this.readings = readings;
        this.runner = runner;
        this.history = history;
    }

    /** Saves all answers or none. */
    public Saved save(List<Given> given) {
        Collection<SavedAnswer> checked = check(given);
        List<SavedAnswer> news = new ArrayList<>();
        Optional<Step> step = history.save(now -> {
            news.clear();
            news.addAll(news(checked, now));
            return news.isEmpty() ? Optional.empty() : Optional.of(Change.AnswerCells.of(news));
        });
        return new Saved(step, news);
    }

    /** Whether saving these answers would change anything. */
    public boolean hasNews(List<Given> given) {
        return !news(check(given), history.inForce()).isEmpty();
    }

    private static List<SavedAnswer> news(Collection<SavedAnswer> checked, InForce now) {
        Set<SavedAnswer> known =
                now.answers().byTable().values().stream().flatMap(List::stream).collect(toSet());
        return checked.stream()
                .distinct()
                .filter(answer -> !known.contains(answer))
                .toList();
    }

    private Collection<SavedAnswer> check(List<Given> given) {
        Map<Integer, SavedAnswer> checked = new TreeMap<>();
        IntStream.range(0, given.size())
                .boxed()
                .collect(Collectors.groupingBy(at -> given.get(at).table(), LinkedHashMap::new, Collectors.toList()))
                .forEach((table, places) -> checked.putAll(check(table, places, given)));
        return checked.values();
    }

    /** The rows of a table that have these keys. */
    public Map<String, Held> held(TableName name, Set<String> names) {
        Found found = find(name, names);
        Map<String, Held> held = new HashMap<>();
        found.rows()
                .forEach((row, stored) -> stored.stream()
                        .findFirst()
                        .ifPresent(first -> held.put(row, new Held(first, new HashMap<>()))));
        readings.corrections(name, runner)
                .namedBy(found.key())
                .forEach(cell -> Optional.ofNullable(held.get(cell.row()))
                        .ifPresent(row -> row.answers().put(cell.column(), cell)));
        return held;
    }

    private Found find(TableName name, Set<String> names) {
        TableSchema schema = readings.catalog().schema(name);
        RelNode scan = Keyed.stored(runner.scan(name));
        RelNode stored = schema.primaryKey().isEmpty() ? runner.hold(scan) : scan;
        RowKey key = quality.key(runner, schema, stored);
        StoredRows table = new StoredRows(runner, schema, stored);
        return new Found(schema, key, table, table.named(key, names, RowChoice.named(key, names)));
    }

    private Map<Integer, SavedAnswer> check(TableName name, List<Integer> places, List<Given> given) {
        Found found = find(name, places.stream().map(at -> given.get(at).row()).collect(toSet()));
        RowKey key = found.key();
        Map<String, List<StoredRow>> rows = found.rows();
        Map<StoredRow, Witness> witnesses = found.table()
                .witnesses(key, rows.values().stream().flatMap(List::stream).toList());
        Map<List<String>, CellAnswer> earlier = new HashMap<>();
        readings.corrections(name, runner)
                .namedBy(key)
                .forEach(cell -> earlier.put(List.of(cell.row(), cell.column()), cell));

        Map<Integer, SavedAnswer> checked = new HashMap<>();
        Map<List<String>, CellAnswer> taken = new HashMap<>();
        for (int at : places) {
            Given answer = given.get(at);
            StoredRow row = rows.getOrDefault(answer.row(), List.of()).stream()
                    .findFirst()
                    .orElseThrow(() -> new Refused(at, noRow(answer, key)));
            Column column = found.schema()
                    .column(answer.column())
                    .orElseThrow(() -> new Refused(at, name + " has no column " + answer.column() + "."));
            List<String> place = List.of(answer.row(), answer.column());
            CellAnswer cell =
                    cell(at, answer, column, row.text(column.name()), Optional.ofNullable(earlier.get(place)));
            if (!answer.isSameRow().test(row)) {
                throw new Refused(
                        at,
                        "Row " + answer.row() + " of " + name
                                + " has changed since it was asked about, so its key may name another row now.");
            }
            CellAnswer other = taken.putIfAbsent(place, cell);
            if (other != null && !CellValues.same(other.value(), cell.value(), column)) {
                throw new Refused(
                        at,
                        place(answer) + " is answered both " + CellAnswer.shown(other.value()) + " and "
                                + CellAnswer.shown(cell.value()) + ".");
            }
            checked.put(at, new SavedAnswer(name, key, witnesses.getOrDefault(row, Witness.NONE), cell));
        }
        return checked;
    }

    private CellAnswer cell(
            int at, Given answer, Column column, @Nullable String stored, Optional<CellAnswer> earlier) {
        if (!answer.seen().test(stored)
                && earlier.filter(cell -> answer.seen().test(cell.value())).isEmpty()) {
            throw new Refused(
                    at,
                    place(answer) + " has changed since it was asked about, and now holds " + CellAnswer.shown(stored)
                            + ".");
        }
        String typed = answer.value();
        String value = typed == null || (column.type().kind() == DataType.Kind.TEXT) ? typed : typed.strip();
        if (CellValues.same(stored, value, column)) {
            return new CellAnswer(answer.row(), column.name(), stored, stored);
        }
        if (CellValues.holding(
                        column,
                        value,
                        readings.catalog().source(answer.table().source()).declaresTypes())
                .isEmpty()) {
            throw new Refused(
                    at,
                    place(answer) + " is of type " + column.type() + ", and cannot hold " + CellAnswer.shown(value)
                            + "." + (column.type().isTemporal() ? " Write a date as 2024-01-31." : ""));
        }
        return new CellAnswer(answer.row(), column.name(), stored, value);
    }

    private static String place(Given answer) {
        return answer.table() + "." + answer.column() + " in row " + answer.row();
    }

    private static String noRow(Given answer, RowKey key) {
        return answer.table() + " has no row " + answer.row() + ". Its rows are known by "
                + (key.isFingerprint()
                        ? "fingerprints, which `weft errors` and `sql --why` show."
                        : String.join("|", key.columns()) + ".");
    }
}
