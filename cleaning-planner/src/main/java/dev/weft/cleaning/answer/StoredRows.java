package dev.weft.cleaning.answer;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.algebra.Scalars;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Reads single rows of a table as its source holds them. */
public final class StoredRows {
    private static final int MOST_WITNESSES = 32;

    private final PlanRunner runner;
    private final TableSchema schema;
    private final RelNode stored;

    public StoredRows(PlanRunner runner, TableSchema schema, RelNode stored) {
        this.runner = runner;
        this.schema = schema;
        this.stored = stored;
    }

    /** The rows that go by each of these names. Where the key no longer holds, a name can have several. */
    public Map<String, List<StoredRow>> named(RowKey key, Set<String> names, RowChoice among) {
        RelBuilder b = Plans.on(stored);
        b.filter(among.chosen(b));
        int width = schema.columns().size();
        List<RexNode> fields = texts(b);
        fields.add(RowKey.written(key.parts(b)));
        fields.add(RowKey.written(RowKey.FINGERPRINT.parts(b)));
        List<List<String>> sought = names.stream()
                .map(key::withoutOccurrence)
                .distinct()
                .map(List::of)
                .toList();
        b.project(fields).push(runner.hold(Rows.of(List.of(new Field("sought", DataType.TEXT)), sought)));
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, width), b.field(2, 1, 0)));

        Map<String, List<StoredRow>> found = new HashMap<>();
        Map<String, Integer> occurrences = new HashMap<>();
        for (List<@Nullable Object> row : runner.run(b.build()).toList()) {
            List<@Nullable String> texts = new ArrayList<>();
            row.subList(0, width).forEach(text -> texts.add((String) text));
            String hash = (String) requireNonNull(row.get(width + 1));
            String fingerprint = RowKey.withOccurrence(hash, occurrences.merge(hash, 1, Integer::sum));
            String name = key.isFingerprint() ? fingerprint : (String) requireNonNull(row.get(width));
            found.computeIfAbsent(name, unused -> new ArrayList<>()).add(new StoredRow(schema, fingerprint, texts));
        }
        return found;
    }

    /** For each answer, the rows that hold what its witness says in all columns that are left. It is one scan. */
    Map<SavedAnswer, List<StoredRow>> alike(List<SavedAnswer> answers) {
        if (answers.isEmpty()) {
            return Map.of();
        }
        List<String> columns = schema.columnNames();
        Map<List<Integer>, Map<List<Integer>, List<StoredRow>>> byPlacesAndHashes = new HashMap<>();
        Map<SavedAnswer, List<StoredRow>> found = new HashMap<>();
        for (SavedAnswer answer : answers) {
            Map<String, Integer> cells = answer.witness().cells();
            List<String> known = columns.stream().filter(cells::containsKey).toList();
            found.put(
                    answer,
                    byPlacesAndHashes
                            .computeIfAbsent(
                                    known.stream().map(columns::indexOf).toList(), none -> new HashMap<>())
                            .computeIfAbsent(known.stream().map(cells::get).toList(), none -> new ArrayList<>()));
        }
        RelBuilder b = Plans.on(stored);
        b.filter(RowChoice.spelling(answers.stream().map(SavedAnswer::cell).toList())
                .chosen(b));
        List<RexNode> fields = texts(b);
        fields.add(RowKey.written(RowKey.FINGERPRINT.parts(b)));
        try (Rows rows = runner.run(b.project(fields).build())) {
            while (rows.next()) {
                List<@Nullable String> texts = new ArrayList<>();
                columns.forEach(column -> texts.add((String) rows.get(texts.size())));
                byPlacesAndHashes.forEach((places, byHashes) -> {
                    List<StoredRow> same = byHashes.get(places.stream()
                            .map(place -> Witness.hash(Portable.text(texts.get(place))))
                            .toList());
                    if (same != null) {
                        add(same, (String) requireNonNull(rows.get(columns.size())), texts);
                    }
                });
            }
        }
        return found;
    }

    /** Rows are numbered as identical ones are. A list that has others too is of no use under a fingerprint. */
    private void add(List<StoredRow> same, String hash, List<@Nullable String> texts) {
        long occurrence = !same.isEmpty() && same.get(0).texts().equals(texts) ? same.size() + 1 : 1;
        same.add(new StoredRow(schema, RowKey.withOccurrence(hash, occurrence), texts));
    }

    private static List<RexNode> texts(RelBuilder b) {
        return b.fields().stream().map(Scalars::asText).collect(Collectors.toCollection(ArrayList::new));
    }

    /** What to remember of each of these rows. Unless the key is declared, it reads the whole table for each column. */
    public Map<StoredRow, Witness> witnesses(RowKey key, Collection<StoredRow> rows) {
        // Under a fingerprint, any column may be the one that tells two rows apart.
        List<String> columns = schema.columnNames().stream()
                .filter(column -> !key.columns().contains(column))
                .limit(key.isFingerprint() ? Long.MAX_VALUE : MOST_WITNESSES)
                .toList();
        Set<List<?>> unique = columns.isEmpty() || rows.isEmpty() || key.origin() == RowKey.Origin.DECLARED
                ? Set.of()
                : uniqueCells(columns.stream().limit(MOST_WITNESSES).toList(), rows);
        Map<StoredRow, Witness> witnesses = new HashMap<>();
        for (StoredRow row : rows) {
            witnesses.put(
                    row,
                    new Witness(
                            columns.stream()
                                    .collect(Collectors.toMap(
                                            column -> column, column -> Witness.hash(Portable.text(row.text(column))))),
                            columns.stream()
                                    .filter(column -> unique.contains(Arrays.asList(column, row.text(column))))
                                    .collect(Collectors.toSet())));
        }
        return witnesses;
    }

    /** Those cells of the rows, each as column and text, whose value no other row has. */
    private Set<List<?>> uniqueCells(List<String> columns, Collection<StoredRow> rows) {
        RelBuilder b = runner.builder();
        List<List<@Nullable String>> cells = new ArrayList<>();
        for (String column : columns) {
            b.push(stored).project(Literals.text(column), asText(b.field(column)));
            rows.forEach(row -> cells.add(Arrays.asList(column, row.text(column))));
        }
        List<Field> fields = List.of(new Field("name", DataType.TEXT), new Field("text", DataType.TEXT));
        b.union(true, columns.size())
                .push(runner.hold(Rows.of(fields, cells.stream().distinct().toList())));
        b.join(
                JoinRelType.INNER,
                call("=", b.field(2, 0, 0), b.field(2, 1, 0)),
                call("=", b.field(2, 0, 1), b.field(2, 1, 1)));
        b.aggregate(b.groupKey(0, 1), b.count());
        b.filter(call("=", b.field(2), Literals.integer(1))).project(b.field(0), b.field(1));
        return new HashSet<>(runner.run(b.build()).toList());
    }
}
