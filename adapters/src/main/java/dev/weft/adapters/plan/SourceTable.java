package dev.weft.adapters.plan;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.Source;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Mostly;
import dev.weft.adapters.type.Types;
import dev.weft.adapters.type.Undecided;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** A source's table as the leaf of a plan. Its fields are the schema's columns, in order, and all may be NULL. */
public final class SourceTable extends AbstractTable {
    private final Source source;
    private final TableSchema schema;

    public SourceTable(Source source, TableSchema schema) {
        this.source = source;
        this.schema = schema;
    }

    /** The table that a node scans, if it is a scan of a source. */
    public static Optional<SourceTable> of(RelNode node) {
        return node instanceof TableScan scan ? scan.getTable().maybeUnwrap(SourceTable.class) : Optional.empty();
    }

    /** The table at the bottom of a plan in which no node has two inputs. */
    public static Optional<SourceTable> beneath(RelNode plan) {
        return plan.getInputs().size() == 1 ? beneath(plan.getInput(0)) : of(plan);
    }

    public Source source() {
        return source;
    }

    public TableSchema schema() {
        return schema;
    }

    public RelNode scan(RelOptCluster cluster) {
        TableName name = schema.name();
        ImmutableList<String> path = ImmutableList.of(name.source(), name.schema(), name.table());
        RelDataType rowType = getRowType(cluster.getTypeFactory());
        return LogicalTableScan.create(
                cluster, RelOptTableImpl.create(null, rowType, path, this, type -> null), List.of());
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        return rowType(schema);
    }

    /** The fields of a table with these columns. */
    public static RelDataType rowType(TableSchema schema) {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder();
        schema.columns().forEach(column -> row.add(column.name(), typeOf(schema, column)));
        return row.build();
    }

    private static RelDataType typeOf(TableSchema schema, Column column) {
        DataType mostly = column.mostly();
        if (mostly != null) {
            return Types.mostly(new Mostly(mostly, schema.name(), column.name()));
        }
        return column.doubt().isEmpty()
                ? Types.toCalcite(column.type())
                : Types.undecided(new Undecided(column.doubt()));
    }
}
