package dev.weft.cleaning.learn;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;
import static dev.weft.cleaning.detect.ScoreFields.KEY;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.answer.CellAnswer;
import dev.weft.cleaning.count.Counting;
import dev.weft.cleaning.key.RowKey;
import dev.weft.linkage.cluster.Sought;
import dev.weft.linkage.cluster.Unpivot;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A table's corrected rows in the engine, and the answers on them. */
public final class AnsweredTable {
    /** The vocabulary of a larger table is that of a sample of about this many rows. */
    private static final int MOST_COUNTED = 30_000;

    private record Name(String key, long occurrence) {}

    private final PlanRunner runner;
    private final TableSchema schema;
    private final List<String> names;
    private final RelNode rows;
    private final long count;
    private final boolean isLarge;
    private final Map<Name, Map<Integer, Example>> answers = new LinkedHashMap<>();

    /** @param rows shared: the columns, then the key and the occurrence */
    public AnsweredTable(
            PlanRunner runner,
            TableSchema schema,
            RelNode rows,
            long count,
            Counting.Limits limits,
            RowKey key,
            List<CellAnswer> answers) {
        this.runner = runner;
        this.schema = schema;
        this.names = schema.columnNames();
        this.rows = rows;
        this.count = count;
        this.isLarge = !limits.isSmall(count, names.size());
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

    boolean isLarge() {
        return isLarge;
    }

    @Nullable
    Example answer(String key, long occurrence, int column) {
        return answers.getOrDefault(new Name(key, occurrence), Map.of()).get(column);
    }

    /** Key, occurrence, and some columns as text. An absent one is NULL. */
    RelBuilder texts(List<Optional<Integer>> columns) {
        RelBuilder b = runner.builder().push(rows);
        List<RexNode> fields = new ArrayList<>(List.of(b.field(names.size()), b.field(names.size() + 1)));
        columns.forEach(
                column -> fields.add(column.map(place -> asText(b.field(place))).orElse(NO_TEXT)));
        List<String> plain = IntStream.range(0, fields.size())
                .mapToObj(place -> place == 0 ? KEY : "text" + place)
                .toList();
        return b.project(fields, plain, true);
    }

    /** The keys of the rows with answers. */
    RelNode answeredKeys() {
        return runner.hold(Rows.of(
                List.of(new Field("answered", DataType.TEXT)),
                answers.keySet().stream()
                        .map(name -> List.of(name.key()))
                        .distinct()
                        .toList()));
    }

    /** The rows of a plan whose first field is the key of a row with answers. */
    RelBuilder answeredAmong(RelNode keyed) {
        RelBuilder b = runner.builder().push(keyed);
        int width = b.fields().size();
        b.push(answeredKeys());
        b.join(JoinRelType.INNER, call("=", b.field(2, 0, 0), b.field(2, 1, 0)));
        return b.project(b.fields().subList(0, width));
    }

    Study study() {
        Map<Name, Row> answered = new HashMap<>();
        read(answeredAmong(all().build()), answered::put);
        Study study = new Study(
                names.size(),
                answers.keySet().stream()
                        .map(answered::get)
                        .filter(Objects::nonNull)
                        .toList());
        read(sample(), (name, row) -> study.count(row));
        read(isLarge ? firstOfGroups(study) : all(), (name, row) -> study.group(row));
        return study;
    }

    private RelBuilder all() {
        return texts(IntStream.range(0, names.size()).mapToObj(Optional::of).toList());
    }

    private RelBuilder sample() {
        RelBuilder b = all();
        RexNode lot =
                call("%", call("hash", call("concat", b.field(0), b.field(1))), Literals.integer(Math.max(1, count)));
        return b.filter(call("<", lot, Literals.integer(MOST_COUNTED)));
    }

    /** The rows that come first by key in one of the study's groups. */
    private RelBuilder firstOfGroups(Study study) {
        List<Integer> columns = IntStream.range(0, names.size()).boxed().toList();
        RelBuilder b = Unpivot.repeat(all(), columns);
        RexNode column = b.field(names.size() + 2);
        RexNode value = Unpivot.choose(column, Maps.toMap(columns, each -> b.field(each + 2)));
        b.project(b.field(0), b.field(1), call("||", call("concat", column, Literals.text("=")), value));
        Sought.keep(
                b,
                b.field(2),
                columns.stream()
                        .flatMap(each -> study.groupsBy(each).keySet().stream().map(it -> each + "=" + it)));
        RexNode place = Windows.rowNumber(b, List.of(b.field(2)), List.of(b.field(0), b.field(1)));
        b.project(b.field(0), b.field(1), place);
        RelBuilder first = all().push(b.filter(call("<=", b.field(2), Literals.integer(Study.MOST_PER_GROUP)))
                .build());
        return first.semiJoin(
                call("=", first.field(2, 0, 0), first.field(2, 1, 0)),
                call("=", first.field(2, 0, 1), first.field(2, 1, 1)));
    }

    /** Reads in order of key, so that what is learned does not depend on the engine. */
    private void read(RelBuilder texts, BiConsumer<Name, Row> reader) {
        try (Rows read = runner.run(texts.sort(0, 1).build())) {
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
        for (int column : answers.values().stream()
                .flatMap(cells -> cells.keySet().stream())
                .collect(Collectors.toSet())) {
            int flag = width + 2 + 2 * column;
            RexNode was = Expressions.tryCast(
                    b.field(flag + 1), schema.columns().get(column).type());
            stored.set(column, call("case", b.field(flag), was, b.field(column)));
        }
        return Optional.of(runner.share(
                b.project(stored, rows.getRowType().getFieldNames(), true).build()));
    }
}
