package dev.weft.cleaning.fuse;

import dev.weft.adapters.data.DataType;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * How clusters are fused. The rows that go in are its members. Their fields are the columns, then for each column whether
 * the user answered the cell, then the {@link Mark}s, and last those by which the members of a cluster are in order.
 *
 * @param answered the columns in which the user answered any cell
 * @param equal the columns that have the very same value throughout a cluster
 * @param byEquality whether clusters are only rows with equal values, so that some can be read without reading all
 */
public record Fusion(
        String name, List<FusedColumn> columns, ImmutableBitSet answered, ImmutableBitSet equal, boolean byEquality) {
    /** The name of the field with a fused row's id, which is the {@link Mark#NAME} of its first member. */
    public static final String ID = "fused_id";

    /** What is known of a member, each as text. */
    public enum Mark {
        SOURCE,
        /** Its key in its input. */
        ROW,
        /** The id of its fused row, if it is the first member. */
        NAME,
        /** The same for the members of a cluster. It may be NULL for a row that is alone. */
        CLUSTER
    }

    String title() {
        return "the fusion " + name;
    }

    /** The columns that some terms on the members read, for a message. */
    String names(List<RexNode> terms) {
        return RelOptUtil.InputFinder.bits(terms, null).asList().stream()
                .map(at -> columns.get(at).name())
                .collect(Collectors.joining(", "));
    }

    int width() {
        return columns.size();
    }

    /** The place of a mark among the fields of a member. */
    public int field(Mark mark) {
        return 2 * width() + List.of(Mark.values()).indexOf(mark);
    }

    int firstOrderField() {
        return 2 * width() + Mark.values().length;
    }

    /** These columns, and all that resolving them reads. */
    ImmutableBitSet reads(ImmutableBitSet resolved) {
        ImmutableBitSet.Builder read = resolved.rebuild();
        for (int column : resolved) {
            for (Resolution step : columns.get(column).cascade()) {
                if (step instanceof Resolution.Corresponding other) {
                    read.addAll(reads(ImmutableBitSet.of(other.column())));
                } else if (step instanceof Resolution.Extreme extreme) {
                    read.addAll(RelOptUtil.InputFinder.bits(extreme.term()));
                }
            }
        }
        return read.build();
    }

    /** Fails if the cascade of a column cannot work on its type. */
    public void check(int column, RelNode members) {
        ClusterWindows.of(this, members).check(column);
    }

    /** What is equal for equal values of any type. */
    public static RexNode identity(RexNode value) {
        return FusionFormulas.identity(value);
    }

    /** The type of the elements of a column that can be merged, as an expression on them sees it. */
    public static DataType elementType(DataType column) {
        return ListValues.elementType(column);
    }
}
