package dev.weft.linkage.similar;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.profile.TableProfile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;

/**
 * Checks on all rows that one table holds each row of another, at least as often. Values must be the same to the
 * letter, and NULL equals NULL. Only what a store does to a value is forgiven: 1.50 for 1.5, midnight for a date, and 1
 * for true.
 */
public final class RowCheck {
    private static final int DIGITS_OF_A_DOUBLE = 15;

    private final PlanRunner runner;

    public RowCheck(PlanRunner runner) {
        this.runner = runner;
    }

    /** Whether a subsumes link is true of the tables as they are now. */
    public boolean stillHolds(Link link) {
        List<String> whole = runner.schema(link.fromTable()).columnNames();
        List<String> part = runner.schema(link.toTable()).columnNames();
        if (!whole.containsAll(link.fromColumns())
                || !part.containsAll(link.toColumns())
                || part.size() != link.toColumns().size()) {
            return false;
        }
        return holds(link.fromTable(), link.fromColumns(), link.toTable(), link.toColumns())
                && (link.score() < 1
                        || (whole.size() == part.size()
                                && holds(link.toTable(), link.toColumns(), link.fromTable(), link.fromColumns())));
    }

    /** Compares the rows on some columns, which pair up in order. */
    boolean holds(TableName whole, List<String> wholeColumns, TableName part, List<String> partColumns) {
        int width = partColumns.size();
        RelBuilder builder = runner.builder()
                .push(tagged(whole, wholeColumns, types(part, partColumns), 1))
                .push(tagged(part, partColumns, types(whole, wholeColumns), -1))
                .union(true);
        builder.aggregate(builder.groupKey(IntStream.range(0, width).toArray()), builder.sum(builder.field(width)));
        builder.filter(builder.call(SqlStdOperatorTable.LESS_THAN, builder.field(width), builder.literal(0)));
        builder.aggregate(builder.groupKey(), builder.countStar(null));
        return runner.run(builder.build()).toList().get(0).get(0) instanceof Number missing && missing.longValue() == 0;
    }

    /** How many rows of some tables are in another of them too. Takes links from one of them to each of the rest. */
    long sharedRows(List<Link> family) {
        TableName first = family.get(0).fromTable();
        List<String> names = family.get(0).fromColumns();
        Map<TableName, List<String>> columns = new LinkedHashMap<>(Map.of(first, names));
        for (Link link : family) {
            columns.put(
                    link.toTable(),
                    names.stream()
                            .map(name -> link.toColumns().get(link.fromColumns().indexOf(name)))
                            .toList());
        }
        List<DataType> seconds = types(family.get(0).toTable(), family.get(0).toColumns());
        RelBuilder builder = runner.builder();
        columns.forEach((table, own) ->
                builder.push(tagged(table, own, table.equals(first) ? seconds : types(first, names), builder.size())));
        int width = names.size();
        builder.union(true, columns.size());
        builder.aggregate(
                builder.groupKey(IntStream.range(0, width).toArray()),
                builder.countStar(null),
                builder.min(builder.field(width)),
                builder.max(builder.field(width)));
        builder.filter(builder.notEquals(builder.field(width + 1), builder.field(width + 2)));
        builder.aggregate(builder.groupKey(), builder.sum(builder.field(width)));
        return runner.run(builder.build()).toList().get(0).get(0) instanceof Number shared ? shared.longValue() : 0;
    }

    /** Fails if a table cannot be read on these columns. */
    void read(TableName table, List<String> columns) {
        holds(table, columns, table, columns);
    }

    private RelNode tagged(TableName table, List<String> columns, List<DataType> others, int tag) {
        List<DataType> types = types(table, columns);
        RelBuilder builder = runner.builder().push(runner.scan(table));
        List<RexNode> fields = new ArrayList<>();
        for (int at = 0; at < columns.size(); at++) {
            fields.add(spelt(builder.field(columns.get(at)), types.get(at), others.get(at)));
        }
        fields.add(Literals.integer(tag));
        return builder.project(fields).build();
    }

    private List<DataType> types(TableName table, List<String> names) {
        List<Column> columns = runner.schema(table).columns();
        return names.stream()
                .map(name -> columns.stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .orElseThrow(() -> TableProfile.outdated(table))
                        .type())
                .toList();
    }

    /** A value as text. Casts that would round are never made, so different values stay different. */
    private static RexNode spelt(RexNode value, DataType type, DataType other) {
        RexNode widened = switch (type.kind()) {
            case BYTES -> Expressions.call("fingerprint", value);
            case JSON -> Keys.identity(value);
            case BOOLEAN -> other.isInteger() ? Expressions.cast(value, DataType.INTEGER) : value;
            case DATE, TIMESTAMPTZ ->
                other.isTemporal() && !other.equals(type) ? Expressions.cast(value, DataType.TIMESTAMP) : value;
            case DECIMAL ->
                other.equals(DataType.DOUBLE) && type.precision() <= DIGITS_OF_A_DOUBLE
                        ? Expressions.cast(value, other)
                        : value;
            default -> value;
        };
        RexNode text = Expressions.cast(widened, DataType.TEXT);
        boolean padded = type.kind() == DataType.Kind.DECIMAL || other.kind() == DataType.Kind.DECIMAL;
        return padded
                ? Expressions.call(
                        "regexp_replace",
                        text,
                        Literals.text("^(-?\\d+)(?:\\.0*|(\\.\\d*[1-9])0*)$"),
                        Literals.text("\\1\\2"))
                : text;
    }
}
