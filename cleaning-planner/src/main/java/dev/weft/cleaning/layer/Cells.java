package dev.weft.cleaning.layer;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.key.RowKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** A table's rows while layers are put over them: the stored columns, what was joined on, and each cell's value now. */
public final class Cells {
    private final RelBuilder b;
    private final TableSchema schema;
    private final RelNode stored;
    private final List<RexNode> values = new ArrayList<>();
    private @Nullable RexNode occurrence;

    Cells(RelNode stored, TableSchema schema) {
        this.b = Plans.on(stored);
        this.schema = schema;
        this.stored = stored;
        for (var field : SourceTable.rowType(schema).getFieldList()) {
            RexNode cell = b.field(field.getIndex());
            // A cell that the column's new type cannot hold is one that a correction replaces.
            values.add(
                    Types.same(cell.getType(), field.getType())
                            ? cell
                            : typed(Expressions.tryCast(cell, Types.of(field.getType())), field.getType()));
        }
    }

    static RexNode typed(RexNode value, RelDataType type) {
        return value.getType().equals(type) ? value : Literals.REX.makeAbstractCast(type, value, false);
    }

    RelNode rows() {
        return b.peek();
    }

    List<RexNode> values() {
        return values;
    }

    List<RexNode> names(RowNames names) {
        List<RexNode> parts = names.key().parts(Plans.on(stored));
        return names.written() ? List.of(RowKey.written(parts), occurrence(names.key())) : parts;
    }

    /** Numbers identical rows. It is a column of its own, so that all who ask get the same numbers. */
    private RexNode occurrence(RowKey key) {
        if (!key.isFingerprint()) {
            return Literals.of(1L, DataType.BIGINT);
        }
        if (occurrence == null) {
            b.projectPlus(b.aggregateCall(SqlStdOperatorTable.ROW_NUMBER)
                    .over()
                    .partitionBy(key.parts(Plans.on(stored)))
                    .rowsTo(b.currentRow())
                    .toRex());
            occurrence = b.field(b.fields().size() - 1);
        }
        return occurrence;
    }

    /** Replaces the cells that still hold what the source did. The patches are: key, occurrence, old text, new text. */
    void correct(String column, RowKey key, RelNode patches) {
        RexNode text = Expressions.cast(Plans.on(stored).field(column), DataType.TEXT);
        replace(column, patches, List.of(RowKey.written(key.parts(Plans.on(stored))), occurrence(key), text));
    }

    /** Replaces cells by their value so far, in identical rows alike. The patches are: key, old text, new text. */
    void repair(String column, RowKey key, RelNode patches) {
        RexNode text = Expressions.cast(values.get(schema.columnNames().indexOf(column)), DataType.TEXT);
        replace(column, patches, List.of(RowKey.written(key.parts(Plans.on(stored))), text));
    }

    private void replace(String column, RelNode patches, List<RexNode> cell) {
        int first = b.fields().size();
        b.push(patches);
        List<RexNode> same = new ArrayList<>();
        for (int part = 0; part < cell.size(); part++) {
            same.add(call(part == cell.size() - 1 ? "is not distinct from" : "=", cell.get(part), b.field(2, 1, part)));
        }
        b.join(JoinRelType.LEFT, same);
        int at = schema.columnNames().indexOf(column);
        RexNode old = values.get(at);
        DataType type = Types.of(old.getType());
        RexNode value = call(
                "case",
                b.isNull(b.field(first)),
                Expressions.cast(old, type),
                Expressions.tryCast(b.field(first + cell.size()), type));
        values.set(at, typed(value, old.getType()));
    }
}
