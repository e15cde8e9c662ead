package dev.weft.cleaning.learn;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.detect.Finding.KEY;
import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A table's corrected rows in the engine, and the answers on them. */
public final class AnsweredTable {
    private record Name(String key, long occurrence) {}

    private final PlanRunner runner;
    private final TableSchema schema;
    private final List<String> names;
    private final RelNode rows;
    private final Map<Name, Map<Integer, Example>> answers = new LinkedHashMap<>();

    /** @param rows held: the columns, then the key and the occurrence */
    public AnsweredTable(PlanRunner runner, TableSchema schema, RelNode rows, RowKey key, List<CellAnswer> answers) {
        this.runner = runner;
        this.schema = schema;
        this.names = schema.columnNames();
        this.rows = rows;
        for (CellAnswer answer : answers) {
            Name name = new Name(key.withoutOccurrence(answer.row()), key.occurrence(answer.row()));
            this.answers
                    .computeIfAbsent(name, first -> new HashMap<>())
                    .put(names.indexOf(answer.column()), new Example(answer.was(), answer.value()));
        }
    }

    List<String> names() {
        return names;
    }

    @Nullable
    Example answer(String key, long occurrence, int column) {
        return answers.getOrDefault(new Name(key, occurrence), Map.of()).get(column);
    }

    /** Key, occurrence, and some columns as text. An absent one is NULL. */
    RelBuilder texts(List<Optional<Integer>> columns) {
        RelBuilder b = runner.builder().push(rows);
        List<RexNode> fields = new ArrayList<>(List.of(b.field(names.size()), b.field(names.size() + 1)));
        columns.forEach(column -> fields.add(column.map(place -> Expressions.cast(b.field(place), DataType.TEXT))
                .orElse(Literals.of(null, DataType.TEXT))));
        List<String> plain = IntStream.range(0, fields.size())
                .mapToObj(place -> place == 0 ? KEY : "text" + place)
                .toList();
        return b.project(fields, plain, true);
    }

    /** The rows of a plan whose first field is the key of a row with answers. */
    RelBuilder answeredAmong(RelNode keyed) {
        RelBuilder b = runner.builder().push(keyed);
        int width = b.fields().size();
        b.push(runner.hold(Rows.of(
                List.of(new Field("answered", DataType.TEXT)),
                answers.keySet().stream()
                        .map(name -> List.of(name.key()))
                        .distinct()
                        .toList())));
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, 0), b.field(2, 1, 0)));
        return b.project(b.fields().subList(0, width));
    }

    Study study() {
        RelNode all = texts(
                        IntStream.range(0, names.size()).mapToObj(Optional::of).toList())
                .build();
        Map<Name, Row> answered = new HashMap<>();
        read(answeredAmong(all).build(), answered::put);
        Study study = new Study(
                names.size(),
                runner.count(rows),
                answers.keySet().stream()
                        .map(answered::get)
                        .filter(Objects::nonNull)
                        .toList());
        read(all, (name, row) -> study.add(row));
        return study;
    }

    private void read(RelNode texts, BiConsumer<Name, Row> reader) {
        try (Rows read = runner.run(texts)) {
            while (read.next()) {
                Name name = new Name((String) requireNonNull(read.get(0)), (Long) requireNonNull(read.get(1)));
                @Nullable String[] values = new String[names.size()];
                Arrays.setAll(values, column -> (String) read.get(column + 2));
                reader.accept(name, new Row(Arrays.asList(values), answers.getOrDefault(name, Map.of())));
            }
        }
    }

    /** The rows with their corrections undone, as the detectors would have seen them; or empty if there are none. */
    public Optional<RelNode> uncorrected() {
        RelBuilder b = runner.builder().push(rows);
        int width = names.size() + 2;
        List<Field> fields =
                new ArrayList<>(List.of(new Field("row", DataType.TEXT), new Field("copy", DataType.BIGINT)));
        for (int column = 0; column < names.size(); column++) {
            fields.add(new Field("corrected" + column, DataType.BOOLEAN));
            fields.add(new Field("was" + column, DataType.TEXT));
        }
        List<List<@Nullable Object>> undone = new ArrayList<>();
        answers.forEach((name, cells) -> {
            List<@Nullable Object> row = new ArrayList<>(List.of(name.key(), name.occurrence()));
            for (int column = 0; column < names.size(); column++) {
                Example answer = cells.get(column);
                row.add(answer != null && answer.isCorrection());
                row.add(answer == null ? null : answer.was());
            }
            if (row.contains(true)) {
                undone.add(row);
            }
        });
        if (undone.isEmpty()) {
            return Optional.empty();
        }
        b.push(runner.hold(Rows.of(fields, undone)));
        b.join(
                JoinRelType.LEFT,
                call("=", b.field(2, 0, width - 2), b.field(2, 1, 0)),
                call("=", b.field(2, 0, width - 1), b.field(2, 1, 1)));
        List<RexNode> stored = new ArrayList<>(b.fields().subList(0, width));
        for (int column = 0; column < names.size(); column++) {
            int flag = width + 2 + 2 * column;
            RexNode was = Expressions.tryCast(
                    b.field(flag + 1), schema.columns().get(column).type());
            stored.set(column, call("case", b.field(flag), was, b.field(column)));
        }
        return Optional.of(runner.share(
                b.project(stored, rows.getRowType().getFieldNames(), true).build()));
    }
}
