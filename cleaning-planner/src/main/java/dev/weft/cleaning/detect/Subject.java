package dev.weft.cleaning.detect;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** The table under examination: its rows with their keys, held in the engine, and the counts that detectors share. */
public final class Subject {
    private static final int COLUMNS_PER_PLAN = 16;

    private final PlanRunner runner;
    private final TableSchema schema;
    private final RelNode keyed;
    private final long rowCount;
    private final long[] filled;
    private final long[] distinct;

    /** The rows are all of the table's, already held: its columns, then the key and the occurrence. */
    public Subject(PlanRunner runner, TableSchema schema, RelNode rows) {
        this.runner = runner;
        this.schema = schema;
        this.keyed = renamed(rows);
        this.rowCount = runner.count(rows);
        this.filled = new long[schema.columns().size()];
        this.distinct = new long[filled.length];
        for (List<Column> some : Lists.partition(schema.columns(), COLUMNS_PER_PLAN)) {
            count(some);
        }
    }

    /** Groups the cells of all the columns at once, as the engine takes milliseconds to set up each hash table. */
    private void count(List<Column> columns) {
        RelBuilder b = runner.builder();
        for (Column column : columns) {
            b.push(keyed).project(Literals.integer(schema.columns().indexOf(column)), text(b, column));
        }
        b.union(true, columns.size());
        b.aggregate(b.groupKey(0, 1), b.count(b.field(1)));
        b.aggregate(b.groupKey(0), b.sum(b.field(2)), b.count(b.field(1)));
        for (List<@Nullable Object> row : runner.run(b.build()).toList()) {
            int column = (int) number(row.get(0));
            filled[column] = number(row.get(1));
            distinct[column] = number(row.get(2));
        }
    }

    private RelNode renamed(RelNode rows) {
        RelBuilder b = runner.builder().push(rows);
        int width = schema.columns().size();
        List<RexNode> fields = new ArrayList<>(List.of(b.field(width), b.field(width + 1)));
        List<String> names = new ArrayList<>(List.of(Finding.KEY, Finding.OCCURRENCE));
        fields.addAll(b.fields().subList(0, width));
        schema.columns().forEach(column -> names.add(fieldName(column)));
        return b.project(fields, names, true).build();
    }

    /** The table's own names could clash with those that detectors give their fields. */
    private String fieldName(Column column) {
        return "cell" + schema.columns().indexOf(column);
    }

    PlanRunner runner() {
        return runner;
    }

    List<Column> columns() {
        return schema.columns();
    }

    Column column(String name) {
        return schema.column(name).orElseThrow();
    }

    /** A new builder with the rows on it. */
    RelBuilder rows() {
        return runner.builder().push(keyed);
    }

    RexNode cell(RelBuilder rows, Column column) {
        return rows.field(fieldName(column));
    }

    RexNode text(RelBuilder rows, Column column) {
        return Expressions.cast(cell(rows, column), DataType.TEXT);
    }

    public long rowCount() {
        return rowCount;
    }

    /** The number of cells that are not NULL. */
    long filled(Column column) {
        return filled[schema.columns().indexOf(column)];
    }

    long distinct(Column column) {
        return distinct[schema.columns().indexOf(column)];
    }

    private static long number(@Nullable Object value) {
        return ((Number) requireNonNull(value)).longValue();
    }
}
