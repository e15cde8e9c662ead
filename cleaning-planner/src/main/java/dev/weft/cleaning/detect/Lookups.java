package dev.weft.cleaning.detect;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.NO_TEXT;
import static dev.weft.cleaning.algebra.Scalars.asText;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.ForeignKey;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.linkage.near.NearestKey;
import dev.weft.linkage.semantic.Operations;
import dev.weft.linkage.semantic.SemanticType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A table's rows as they are counted: the key, the occurrence, each cell as text, and then more texts that say what
 * related tables hold for the row. A place counts these texts from 0.
 */
public final class Lookups {
    /** What a verdict's place holds where the other table agrees, or does not. It is NULL where that has no say. */
    static final String AGREES = "agrees";

    static final String DIFFERS = "differs";

    private static final int MOST_NEAREST = 100_000;

    /** A reference, with the place of its verdict. */
    record Referring(Related.Reference reference, List<Integer> columns, int verdict) {}

    /** A column that another table has too. That table's value follows the place of the verdict. */
    record Compared(TableName table, int column, int verdict) {}

    private final PlanRunner runner;
    private final TableSchema schema;
    private final RelBuilder b;
    private final List<RexNode> texts = new ArrayList<>();
    private final List<Referring> referring = new ArrayList<>();
    private final List<Compared> compared = new ArrayList<>();
    private final RelNode own;
    private final RelNode rows;

    /** The rows have the table's columns, then the key and the occurrence. */
    public Lookups(
            PlanRunner runner, TableSchema schema, RelNode keyed, Related related, Map<String, SemanticType> types) {
        this.runner = runner;
        this.schema = schema;
        this.b = runner.builder().push(keyed);
        int width = schema.columns().size();
        b.fields().subList(0, width).forEach(cell -> texts.add(asText(cell)));
        own = projected(runner.builder().push(keyed));
        for (Related.Reference reference : related.references()) {
            refer(
                    reference,
                    reference.byNormalForm()
                            ? types.get(reference.key().columns().get(0))
                            : null);
        }
        related.counterparts().forEach(this::compare);
        rows = projected(b);
    }

    private RelNode projected(RelBuilder input) {
        int width = schema.columns().size();
        List<RexNode> fields = new ArrayList<>(List.of(input.field(width), input.field(width + 1)));
        fields.addAll(texts);
        return input.project(
                        fields,
                        IntStream.range(0, fields.size())
                                .mapToObj(at -> "field" + at)
                                .toList(),
                        true)
                .build();
    }

    /** The rows with only the table's own texts, which takes no join. */
    public RelNode own() {
        return own;
    }

    public RelNode rows() {
        return rows;
    }

    /** What the texts at each place stand for. */
    public List<DataType> types() {
        return IntStream.range(0, texts.size())
                .mapToObj(at -> at < schema.columns().size()
                        ? Subject.valueType(schema.columns().get(at))
                        : DataType.TEXT)
                .toList();
    }

    List<Referring> referring() {
        return referring;
    }

    List<Compared> compared() {
        return compared;
    }

    private void refer(Related.Reference reference, @Nullable SemanticType type) {
        List<Integer> columns = places(reference.key().columns());
        int found = join(reference.key(), List.of(), type);
        RexNode isFilled = b.and(
                columns.stream().map(column -> b.isNotNull(b.field(column))).toList());
        referring.add(new Referring(reference, columns, texts.size()));
        texts.add(verdict(isFilled, b.isNotNull(b.field(found))));
    }

    private void compare(Related.Counterpart counterpart) {
        int found = join(counterpart.key(), counterpart.targetColumns(), null);
        TableSchema target = runner.schema(counterpart.key().target());
        List<Integer> columns = places(counterpart.columns());
        for (int at = 0; at < columns.size(); at++) {
            RexNode other = b.field(found + 1 + at);
            RexNode own = b.field(columns.get(at));
            DataType ownType = Types.of(own.getType());
            DataType otherType = target.column(counterpart.targetColumns().get(at))
                    .orElseThrow()
                    .type();
            RexNode isSame = call("=", comparable(own, ownType, otherType), comparable(other, otherType, ownType));
            RexNode isSingle = call("=", b.field(found), Literals.integer(1));
            compared.add(new Compared(target.name(), columns.get(at), texts.size()));
            texts.add(verdict(b.and(isSingle, b.isNotNull(other)), b.or(call("=", asText(own), other), isSame)));
            texts.add(other);
        }
    }

    /** Joins the key's target, one row a key. Returns where its number of rows stands, which the columns follow. */
    private int join(ForeignKey key, List<String> columns, @Nullable SemanticType type) {
        RelBuilder target = runner.builder().push(runner.scan(key.target()));
        List<RexNode> own = new ArrayList<>();
        List<RexNode> fields = new ArrayList<>();
        for (int column : places(key.columns())) {
            RexNode cell = b.field(column);
            RexNode part = target.field(key.targetColumns().get(own.size()));
            DataType from = Types.of(cell.getType());
            DataType to = Types.of(part.getType());
            own.add(type == null ? comparable(cell, from, to) : Operations.normalForm(type, cell));
            fields.add(type == null ? comparable(part, to, from) : Operations.normalForm(type, part));
        }
        columns.forEach(column -> fields.add(asText(target.field(column))));
        target.project(fields, List.of(), true);
        List<RelBuilder.AggCall> facts = new ArrayList<>(List.of(target.count()));
        target.fields().stream().skip(own.size()).forEach(field -> facts.add(target.min(field)));
        target.aggregate(target.groupKey(ImmutableBitSet.range(own.size())), facts);
        int found = b.fields().size() + own.size();
        b.push(target.build());
        b.join(
                JoinRelType.LEFT,
                IntStream.range(0, own.size())
                        .mapToObj(at -> call("=", own.get(at), b.field(2, 1, at)))
                        .toList());
        return found;
    }

    /** Stores may give two ends different types. Text that is no number then matches no number. */
    private static RexNode comparable(RexNode value, DataType own, DataType other) {
        if ((own.isNumber() && other.isNumber()) || (own.isTemporal() && other.isTemporal())) {
            return Types.of(value.getType()).equals(own) ? value : Expressions.tryCast(value, own);
        }
        return own.isNumber() || other.isNumber()
                ? Expressions.tryCast(asText(value), DataType.decimal(DataType.MAX_PRECISION, 10))
                : asText(value);
    }

    private static RexNode verdict(RexNode hasSay, RexNode agrees) {
        RexNode said = call("case", agrees, Literals.text(AGREES), Literals.text(DIFFERS));
        return call("case", hasSay, said, NO_TEXT);
    }

    /** For the dangling texts of a reference, the one key that each is nearest to. */
    Map<String, String> nearestKeys(Referring it) {
        ForeignKey key = it.reference().key();
        RelBuilder values = runner.builder().push(rows);
        values.filter(call("=", values.field(2 + it.verdict()), Literals.text(DIFFERS)));
        values.project(values.field(2 + it.columns().get(0))).distinct().sortLimit(0, MOST_NEAREST, values.field(0));
        RelBuilder keys = runner.builder().push(runner.scan(key.target()));
        keys.project(asText(keys.field(key.targetColumns().get(0)))).distinct();
        Map<String, String> nearest = new HashMap<>();
        try (Rows pairs = runner.run(NearestKey.forEach(values.build(), keys.build()))) {
            while (pairs.next()) {
                if (pairs.get(0) instanceof String value && pairs.get(1) instanceof String meant) {
                    nearest.put(value, meant);
                }
            }
        }
        return nearest;
    }

    private List<Integer> places(List<String> columns) {
        return columns.stream().map(schema.columnNames()::indexOf).toList();
    }
}
