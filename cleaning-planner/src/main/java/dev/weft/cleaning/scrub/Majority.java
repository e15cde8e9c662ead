package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.algebra.Scalars.sortableIdentity;

import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.algebra.Windows;
import dev.weft.cleaning.layer.Cells;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** Finds the most frequent value of each group that has several. Windows would sort all rows twice for it. */
final class Majority {
    private Majority() {}

    /** Counts the rows for which {@code votes} is true. */
    static GroupVote.Winner of(Cells rows, List<RexNode> group, RexNode value, RexNode votes) {
        int width = group.size();
        RexNode plain = Expressions.cast(value, Types.of(value.getType()));
        RelBuilder b = Summaries.of(
                rows,
                votes,
                Stream.concat(group.stream(), Stream.of(sortableIdentity(value), plain))
                        .toList());
        if (sortableIdentity(value).equals(plain)) {
            b.aggregate(b.groupKey(ImmutableBitSet.range(width + 2)), b.count());
        } else {
            b.aggregate(b.groupKey(ImmutableBitSet.range(width + 1)), b.min(b.field(width + 1)), b.count());
        }
        RexNode count = b.field(width + 2);
        List<RexNode> keys = b.fields().subList(0, width);
        b.projectPlus(Windows.across(keys, b.max(count)), Windows.across(keys, b.sum(count)));
        RexNode most = b.field(width + 3);
        RexNode all = b.field(width + 4);
        b.filter(call("=", count, most), call("<", most, all));
        b.aggregate(
                b.groupKey(keys),
                b.min(b.field(width + 1)),
                b.min(b.field(width)),
                b.max(call("/", real(most), real(all))),
                b.count());
        List<RexNode> found = Summaries.join(rows, group, b.build());
        return new GroupVote.Winner(
                found.get(0), found.get(1), found.get(2), call(">", found.get(3), Literals.integer(1)));
    }
}
