package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Profiles one table. The engine groups each column's values; Java sees them once, and keeps a fixed amount. */
public final class Profiler {
    /** The engine keeps a hash table for each column of a plan, so a wide table takes several plans. */
    private static final int COLUMNS_PER_PLAN = 16;

    private final PlanRunner runner;
    private final TypeLibrary library;

    public Profiler(PlanRunner runner, TypeLibrary library) {
        this.library = library;
        this.runner = runner;
    }

    /** Fetches the table once, profiles it, and hands its distinct values to the sink. */
    public TableProfile profile(TableName table, ValueSink sink) {
        RelNode held = runner.hold(runner.scan(table));
        TableSchema schema = runner.schema(table);
        KeyFinder finder = new KeyFinder(runner, held);
        TypeFinder types = new TypeFinder(runner, library);
        long rows = finder.rows();

        List<ColumnProfile> columns = new ArrayList<>();
        for (int from = 0; from < schema.columns().size(); from += COLUMNS_PER_PLAN) {
            int to = Math.min(schema.columns().size(), from + COLUMNS_PER_PLAN);
            for (ColumnTally tally : tally(held, schema.columns().subList(from, to), from, rows, sink)) {
                Column column = schema.columns().get(columns.size());
                Optional<Typing> typing =
                        types.decide(held, column, tally.sample()).map(type -> types.summarize(held, column, type));
                columns.add(tally.toProfile(typing.orElse(null)));
            }
        }
        List<List<String>> keys = new JoinKeys(finder, columns).find(schema.primaryKey());
        return new TableProfile(
                table,
                schema.comment(),
                rows,
                List.copyOf(columns),
                schema.primaryKey(),
                keys,
                schema.foreignKeys(),
                library.digest());
    }

    private List<ColumnTally> tally(RelNode held, List<Column> columns, int offset, long rows, ValueSink sink) {
        RelBuilder builder = runner.builder();
        for (int index = 0; index < columns.size(); index++) {
            builder.push(held).project(builder.field(offset + index));
            builder.filter(builder.isNotNull(builder.field(0)));
            builder.project(asText(builder.field(0), columns.get(index).type()));
            builder.aggregate(builder.groupKey(0), builder.countStar("rows"));
            builder.project(Literals.integer(index), builder.field(0), builder.field(1));
        }
        List<ColumnTally> tallies =
                columns.stream().map(column -> new ColumnTally(column, rows)).toList();
        try (Rows values = runner.run(builder.union(true, columns.size()).build())) {
            while (values.next()) {
                int index = (int) count(values.get(0));
                String value = String.valueOf(values.get(1));
                tallies.get(index).add(value, count(values.get(2)));
                if (columns.get(index).type().kind() != DataType.Kind.BYTES) {
                    sink.accept(columns.get(index).name(), value);
                }
            }
        }
        return tallies;
    }

    private static RexNode asText(RexNode value, DataType type) {
        return type.kind() == DataType.Kind.BYTES
                ? Expressions.call("fingerprint", value)
                : Expressions.cast(value, DataType.TEXT);
    }

    static long count(@Nullable Object value) {
        return ((Number) Objects.requireNonNull(value)).longValue();
    }
}
