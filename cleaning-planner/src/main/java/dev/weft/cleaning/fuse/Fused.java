package dev.weft.cleaning.fuse;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.operator.CleaningOperator;
import dev.weft.cleaning.operator.Planning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * One of the tables that a {@link Fusion} makes of its members. It resolves only the columns that are used, and {@link
 * Wanted} says which conditions pass it and which rewrites are left out.
 */
public final class Fused extends CleaningOperator {
    /** The share of rows that are guessed to have a duplicate. */
    private static final double CLUSTERED = 0.2;

    /** The fields of {@link Part#MEMBERS} before the columns. */
    public static final int MEMBER_FIELDS = 3;

    /** The tables of a fusion. Each begins with the fused row's id. */
    public enum Part {
        /** The fused columns. */
        ROWS,
        /** For each member its source, its key, its columns, and the fused columns, of which computed ones are NULL. */
        MEMBERS,
        /** The column, the values that are left, and the one that the fused cell holds. */
        CONFLICTS,
        /** The column, a value, and the belief in it. */
        VOTES
    }

    private final Fusion fusion;
    private final Part part;
    private final List<RexNode> conditions;

    public Fused(Fusion fusion, Part part, RelNode members) {
        this(fusion, part, members, List.of());
    }

    private Fused(Fusion fusion, Part part, RelNode members, List<RexNode> conditions) {
        super(members.getCluster(), List.of(members));
        this.fusion = fusion;
        this.part = part;
        this.conditions = List.copyOf(conditions);
    }

    @Override
    public RelNode given(List<RexNode> wanted) {
        return part == Part.ROWS ? new Fused(fusion, part, getInput(0), wanted) : this;
    }

    @Override
    public RelNode traceable() {
        return new FusionLowering(fusion, part, resolvable(), getRowType()).whole(getInput(0));
    }

    @Override
    public Optional<RelNode> unmerged() {
        return new FusionLowering(fusion, part, resolvable(), getRowType()).unmerged(getInput(0));
    }

    @Override
    public RelNode lower(ImmutableBitSet used, Planning planning) {
        boolean hasColumns = part == Part.ROWS || part == Part.MEMBERS;
        ImmutableBitSet resolved = hasColumns && planning.optimises()
                ? resolvable().intersect(columnsAmong(used, getRowType().getFieldCount() - fusion.width()))
                : resolvable();
        planning.explain(fusion.title() + " resolves " + resolved.cardinality() + " of " + fusion.width()
                + " columns, only for rows that have a duplicate");
        Wanted wanted = Wanted.of(fusion, getInput(0), planning.optimises() ? conditions : List.of());
        ImmutableBitSet read = fusion.reads(resolved)
                .union(RelOptUtil.InputFinder.bits(wanted.ofSome(), null))
                .union(part == Part.MEMBERS ? columnsAmong(used, MEMBER_FIELDS) : ImmutableBitSet.of());
        RelNode narrow = only(read, wanted.narrow(fusion, getInput(0), planning));
        UnaryOperator<RelNode> hold =
                rows -> planning.willRun() ? planning.runner().hold(rows) : rows;
        RelNode members = hold.apply(narrow);
        if (part == Part.ROWS) {
            planning.count(fusion.title(), () -> counts(members, resolved));
        }
        return new FusionLowering(fusion, part, resolved, getRowType()).split(members, wanted.ofSome(), hold);
    }

    private ImmutableBitSet columnsAmong(ImmutableBitSet used, int first) {
        return ImmutableBitSet.of(IntStream.range(0, fusion.width())
                .filter(at -> used.get(first + at))
                .toArray());
    }

    private ImmutableBitSet resolvable() {
        Predicate<FusedColumn> matters = switch (part) {
            case ROWS -> column -> true;
            case MEMBERS -> FusedColumn::isChosen;
            case CONFLICTS -> FusedColumn::mayConflict;
            case VOTES -> FusedColumn::votes;
        };
        return ImmutableBitSet.of(IntStream.range(0, fusion.width())
                .filter(at -> matters.test(fusion.columns().get(at)))
                .toArray());
    }

    /** The members with NULL in all other columns, which are then not fetched. */
    private RelNode only(ImmutableBitSet columns, RelNode members) {
        RelBuilder b = Plans.on(members);
        List<RexNode> fields = new ArrayList<>(b.fields());
        for (int at = 0; at < 2 * fusion.width(); at++) {
            if (!columns.get(at % fusion.width())) {
                fields.set(at, FusionFormulas.nothing(fields.get(at)));
            }
        }
        return b.project(fields).build();
    }

    private RelNode counts(RelNode members, ImmutableBitSet resolved) {
        RelBuilder b = Plans.on(new Fused(fusion, Part.MEMBERS, members));
        RexNode changed = Literals.integer(0);
        for (int at : resolved) {
            if (fusion.columns().get(at).isChosen()) {
                RexNode kept = call(
                        "is not distinct from",
                        FusionFormulas.identity(b.field(MEMBER_FIELDS + at)),
                        FusionFormulas.identity(b.field(MEMBER_FIELDS + fusion.width() + at)));
                changed = call("+", changed, call("case", kept, Literals.integer(0), FusionFormulas.ONE));
            }
        }
        return b.aggregate(
                        b.groupKey(),
                        b.countStar("rows in"),
                        b.count(true, "rows out", b.field(0)),
                        b.sum(false, "cells changed", changed))
                .build();
    }

    @Override
    public double rows(ToDoubleFunction<RelNode> rowsOf) {
        return rowsOf.applyAsDouble(getInput(0))
                * switch (part) {
                    case ROWS -> 1 - CLUSTERED / 2;
                    case MEMBERS -> 1;
                    case CONFLICTS, VOTES -> CLUSTERED;
                };
    }

    @Override
    public double cost(ToDoubleFunction<RelNode> rowsOf) {
        int steps = fusion.columns().stream()
                .mapToInt(column -> 1 + column.cascade().size())
                .sum();
        return rowsOf.applyAsDouble(getInput(0)) * (2 + CLUSTERED * steps);
    }

    @Override
    protected RelDataType deriveRowType() {
        RelDataTypeFactory.Builder row = Types.FACTORY.builder().add(Fusion.ID, nullable(DataType.TEXT));
        List<RexNode> fields = Plans.on(getInput(0)).fields();
        switch (part) {
            case ROWS -> {
                Sheet sheet = new Sheet(getInput(0), false);
                for (int at = 0; at < fusion.width(); at++) {
                    FusedColumn column = fusion.columns().get(at);
                    row.add(
                            column.name(),
                            Types.nullable(FusedCell.alone(sheet, column, fields.get(at))
                                    .getType()));
                }
            }
            case MEMBERS -> {
                row.add("source", nullable(DataType.TEXT)).add("row", nullable(DataType.TEXT));
                for (int at = 0; at < 2 * fusion.width(); at++) {
                    row.add(
                            "column" + at,
                            Types.nullable(fields.get(at % fusion.width()).getType()));
                }
            }
            case CONFLICTS ->
                row.add("column", nullable(DataType.TEXT))
                        .add("candidates", nullable(DataType.arrayOf(DataType.TEXT)))
                        .add("chosen", nullable(DataType.TEXT));
            case VOTES ->
                row.add("column", nullable(DataType.TEXT))
                        .add("value", nullable(DataType.TEXT))
                        .add("belief", nullable(DataType.DOUBLE));
        }
        return row.uniquify().build();
    }

    private static RelDataType nullable(DataType type) {
        return Types.nullable(Types.toCalcite(type));
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Fused(fusion, part, sole(inputs), conditions);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("fusion", fusion.name())
                .item("part", part)
                .item("conditions", conditions);
    }
}
