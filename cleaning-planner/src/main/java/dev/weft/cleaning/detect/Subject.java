package dev.weft.cleaning.detect;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** The table under examination: its rows with their keys, held in the engine, and the counts that detectors share. */
public final class Subject {
    private final PlanRunner runner;
    private final TableSchema schema;
    private final RelNode keyed;
    private final List<@Nullable Object> counts;

    /** The rows are all of the table's, already held, and the key holds for them. */
    public Subject(PlanRunner runner, TableSchema schema, RelNode rows, RowKey key) {
        this.runner = runner;
        this.schema = schema;
        this.keyed = withKeys(rows, key);
        RelBuilder b = rows();
        List<RelBuilder.AggCall> calls = new ArrayList<>(List.of(b.count()));
        for (Column column : schema.columns()) {
            calls.add(b.count(cell(b, column)));
            calls.add(b.count(true, null, text(b, column)));
        }
        this.counts =
                runner.run(b.aggregate(b.groupKey(), calls).build()).toList().get(0);
    }

    private RelNode withKeys(RelNode rows, RowKey key) {
        RelBuilder b = runner.builder().push(rows);
        RexNode written = RowKey.written(key.parts(b));
        RexNode occurrence = key.isFingerprint()
                ? b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                        .over()
                        .partitionBy(written)
                        .rowsTo(b.currentRow())
                        .toRex()
                : Literals.of(1L, DataType.BIGINT);
        List<RexNode> fields = new ArrayList<>(List.of(written, occurrence));
        List<String> names = new ArrayList<>(List.of(Finding.KEY, Finding.OCCURRENCE));
        for (Column column : schema.columns()) {
            fields.add(b.field(column.name()));
            names.add(fieldName(column));
        }
        RelNode plan = b.project(fields, names, true).build();
        return key.isFingerprint() ? runner.hold(plan) : plan;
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
        return count(0);
    }

    /** The number of cells that are not NULL. */
    long filled(Column column) {
        return count(1 + 2 * schema.columns().indexOf(column));
    }

    long distinct(Column column) {
        return count(2 + 2 * schema.columns().indexOf(column));
    }

    private long count(int index) {
        return (Long) requireNonNull(counts.get(index));
    }
}
