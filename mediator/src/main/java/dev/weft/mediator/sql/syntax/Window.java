package dev.weft.mediator.sql.syntax;

import com.google.common.collect.ImmutableList;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The rows over which a window function works. */
record Window(List<SqlNode> partition, List<SortKey> order, Frame frame) {
    record Frame(boolean rows, RexWindowBound lower, RexWindowBound upper, RexWindowExclusion exclusion) {
        static final Frame DEFAULT = new Frame(
                false,
                RexWindowBounds.UNBOUNDED_PRECEDING,
                RexWindowBounds.CURRENT_ROW,
                RexWindowExclusion.EXCLUDE_NO_OTHER);
    }

    /** To the validator this is a plain function of its arguments and of the window's keys. */
    SqlNode call(SyntaxNodes nodes, String name, boolean distinct, List<SqlNode> arguments, SqlParserPos position) {
        List<SqlNode> operands = new ArrayList<>(arguments);
        operands.addAll(partition);
        order.forEach(key -> operands.add(key.value()));
        int firstPartition = arguments.size();
        int firstOrder = firstPartition + partition.size();
        List<Set<SqlKind>> directions = order.stream().map(SortKey::flags).toList();
        return nodes.call(List.of(name, distinct, firstPartition, directions, frame), position, operands, all -> {
            if (RexOver.containsOver(all, null)) {
                throw new WeftException(ErrorCode.INVALID_QUERY, "A window function cannot stand inside another.");
            }
            ImmutableList.Builder<RexFieldCollation> keys = ImmutableList.builder();
            for (int i = firstOrder; i < all.size(); i++) {
                keys.add(new RexFieldCollation(Keys.order(all.get(i)), directions.get(i - firstOrder)));
            }
            WindowFunctions.Call call = WindowFunctions.call(name, all.subList(0, firstPartition));
            return Literals.REX.makeOver(
                    call.type(),
                    call.operator(),
                    call.arguments(),
                    all.subList(firstPartition, firstOrder).stream()
                            .map(Keys::identity)
                            .toList(),
                    keys.build(),
                    frame.lower(),
                    frame.upper(),
                    frame.exclusion(),
                    frame.rows(),
                    true,
                    false,
                    distinct,
                    false);
        });
    }
}
