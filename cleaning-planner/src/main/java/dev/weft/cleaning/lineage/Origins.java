package dev.weft.cleaning.lineage;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.ColumnName;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.source.TableSchema;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.fuse.Fused;
import dev.weft.cleaning.key.RowKey;
import dev.weft.cleaning.layer.Keyed;
import dev.weft.cleaning.operator.CleaningOperator;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Follows one column of a plan down to the source cells that it copies, which is narrower than the cells that it rests
 * on. Each row gets an address: a number that stands for a column or a reason, a colon, and a row's key.
 */
public final class Origins {
    private final PlanRunner runner;
    private final Function<TableName, RowKey> keys;
    private final List<Function<String, Origin>> meanings = new ArrayList<>();

    public Origins(PlanRunner runner, Function<TableName, RowKey> keys) {
        this.runner = runner;
        this.keys = keys;
    }

    /** The plan's fields, and then the address of one of them, which {@link #read} understands. */
    public RelNode addressed(RelNode plan, int field) {
        Optional<TableSchema> table =
                Keyed.table(plan).filter(schema -> field < schema.columns().size());
        if (table.isPresent()) {
            return ofTable(plan, table.get(), field);
        } else if (plan instanceof Fused) {
            return without(plan, "is chosen by a fusion from the rows of a cluster");
        } else if (plan instanceof CleaningOperator operator) {
            RelNode plain = operator.traceable();
            return plain.equals(plan) ? without(plan, "is worked out by cleaning") : addressed(plain, field);
        } else if (plan instanceof Project project) {
            return ofProject(project, field);
        } else if (plan instanceof Filter || plan instanceof Sort) {
            return plan.copy(plan.getTraitSet(), List.of(addressed(plan.getInput(0), field)));
        } else if (plan instanceof Join join) {
            return ofJoin(join, field);
        } else if (plan instanceof Union union) {
            return ofUnion(union, field);
        } else if (plan instanceof Aggregate aggregate) {
            return ofAggregate(aggregate, field);
        }
        return without(plan, "is not copied from a source's table");
    }

    public Origin read(@Nullable Object address) {
        if (address == null) {
            return new Origin.None("is NULL because an outer join found no row");
        }
        List<String> parts = List.of(address.toString().split(":", 2));
        return meanings.get(Integer.parseInt(parts.get(0))).apply(parts.get(1));
    }

    private RexNode numbered(Function<String, Origin> meaning) {
        meanings.add(meaning);
        return Literals.text((meanings.size() - 1) + ":");
    }

    private RexNode none(String why) {
        return numbered(row -> new Origin.None(why));
    }

    private RelNode without(RelNode plan, String why) {
        return Plans.on(plan).projectPlus(none(why)).build();
    }

    private RelNode ofTable(RelNode read, TableSchema table, int field) {
        int width = Traced.width(read);
        RowKey key = keys.apply(table.name());
        RelBuilder b = Plans.on(key.isFingerprint() ? Keyed.withOccurrence(runner, read) : Keyed.withParts(read, key));
        List<RexNode> parts = b.fields().subList(width, b.fields().size());
        RexNode row = key.isFingerprint() ? RowKey.withOccurrence(parts.get(0), parts.get(1)) : RowKey.written(parts);
        ColumnName column = new ColumnName(table.name(), table.columnNames().get(field));
        return followed(
                b, b.fields().subList(0, width), call("||", numbered(name -> new Origin.Cell(column, name)), row));
    }

    private RelNode ofProject(Project project, int field) {
        RexNode value = project.getProjects().get(field);
        while (value instanceof RexCall cast && cast.isA(SqlKind.CAST) && keepsSpelling(cast)) {
            value = cast.getOperands().get(0);
        }
        if (!(value instanceof RexInputRef copied)) {
            return without(project, value instanceof RexCall ? "is computed" : "is a constant");
        }
        RelBuilder b = Plans.on(addressed(project.getInput(), copied.getIndex()));
        return followed(b, project.getProjects(), b.field(b.fields().size() - 1));
    }

    /** Such casts stand where the branches of a union differ in type. */
    private static boolean keepsSpelling(RexCall cast) {
        DataType from = Types.of(cast.getOperands().get(0).getType());
        DataType to = Types.of(cast.getType());
        return from.equals(to)
                || to.equals(DataType.TEXT)
                || (from.isInteger() && to.isNumber())
                || (from.kind() == DataType.Kind.DECIMAL && to.kind() == from.kind() && to.scale() >= from.scale());
    }

    private RelNode ofJoin(Join join, int field) {
        int leftWidth = Traced.width(join.getLeft());
        boolean isLeft = field < leftWidth;
        RelBuilder b = Plans.on(join.copy(
                join.getTraitSet(),
                isLeft ? RexUtil.shift(join.getCondition(), leftWidth, 1) : join.getCondition(),
                isLeft ? addressed(join.getLeft(), field) : join.getLeft(),
                isLeft ? join.getRight() : addressed(join.getRight(), field - leftWidth),
                join.getJoinType(),
                false));
        List<RexNode> fields = new ArrayList<>(b.fields());
        RexNode address = fields.remove(isLeft ? leftWidth : fields.size() - 1);
        return followed(b, fields, address);
    }

    private RelNode ofUnion(Union union, int field) {
        RelBuilder b = Plans.builder(union.getCluster());
        union.getInputs().forEach(input -> b.push(addressed(input, field)));
        b.union(true, union.getInputs().size());
        return union.all ? b.build() : merged(b.build(), ImmutableBitSet.range(Traced.width(union)), List.of());
    }

    private RelNode ofAggregate(Aggregate aggregate, int field) {
        if (field >= aggregate.getGroupCount()) {
            String name = aggregate
                    .getAggCallList()
                    .get(field - aggregate.getGroupCount())
                    .getAggregation()
                    .getName();
            return without(aggregate, "is an aggregate, " + name.toLowerCase(Locale.ROOT) + ", of many rows");
        } else if (aggregate.getGroupType() != Aggregate.Group.SIMPLE) {
            return without(aggregate, "heads groups of several levels");
        }
        return merged(
                addressed(aggregate.getInput(), aggregate.getGroupSet().nth(field)),
                aggregate.getGroupSet(),
                aggregate.getAggCallList());
    }

    /** A group keeps its address if all its rows have the same. */
    private RelNode merged(RelNode rows, ImmutableBitSet group, List<AggregateCall> calls) {
        RelBuilder b = Plans.on(rows);
        int address = b.fields().size() - 1;
        Stream<AggregateCall> bounds = Stream.of(SqlStdOperatorTable.MIN, SqlStdOperatorTable.MAX)
                .map(bound -> Plans.aggregateCall(bound, List.of(address), rows, false));
        b.aggregate(b.groupKey(group), Stream.concat(calls.stream(), bounds).toList());
        int width = b.fields().size() - 2;
        RexNode isOne = call("is not distinct from", b.field(width), b.field(width + 1));
        return followed(
                b,
                b.fields().subList(0, width),
                call("case", isOne, b.field(width), none("stands for the equal cells of several rows")));
    }

    private static RelNode followed(RelBuilder b, List<RexNode> fields, RexNode address) {
        return b.project(Stream.concat(fields.stream(), Stream.of(address)).toList(), List.of(), true)
                .build();
    }
}
