package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.sql.syntax.Window.Frame;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexWindowBound;
import org.apache.calcite.rex.RexWindowBounds;
import org.apache.calcite.rex.RexWindowExclusion;
import org.apache.calcite.sql.SqlNode;

/** Parses what follows {@code OVER}. */
final class WindowParser {
    private static final Set<String> CLAUSES = Set.of("partition", "rows", "range", "groups");

    private final QueryParser queries;
    private final Tokens tokens;

    WindowParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
    }

    Window window() {
        return tokens.at("(") ? tokens.inParentheses(this::definition) : named();
    }

    private Window named() {
        Integer mark = queries.windows.isEmpty()
                ? null
                : queries.windows.getFirst().get(tokens.peek().text());
        if (mark == null) {
            throw tokens.expected("( or the name of a window in the WINDOW clause");
        }
        tokens.next();
        return tokens.replay(mark, this::window);
    }

    private Window definition() {
        Window base = tokens.atName() && !CLAUSES.contains(tokens.peek().key())
                ? named()
                : new Window(List.of(), List.of(), Frame.DEFAULT);
        List<SqlNode> partition =
                tokens.accept("partition", "by") ? tokens.commaList(queries.expressions::value) : base.partition();
        List<SortKey> order =
                tokens.accept("order", "by") ? tokens.commaList(queries.expressions::sortKey) : base.order();
        if (tokens.at("groups")) {
            throw tokens.unsupported("A GROUPS frame");
        }
        Token start = tokens.peek();
        Frame frame = tokens.at("rows") || tokens.at("range") ? frame() : base.frame();
        boolean offset = frame.lower().getOffset() != null || frame.upper().getOffset() != null;
        if (!frame.rows() && offset && order.size() != 1) {
            throw tokens.failure(
                    start.position(),
                    ErrorCode.INVALID_QUERY,
                    "RANGE with an offset needs an ORDER BY with exactly one key. To count rows, write ROWS.");
        }
        return new Window(partition, order, frame);
    }

    private Frame frame() {
        boolean rows = tokens.next().key().equals("rows");
        boolean between = tokens.accept("between");
        RexWindowBound lower = bound(rows);
        RexWindowBound upper = RexWindowBounds.CURRENT_ROW;
        if (between) {
            tokens.expect("and");
            upper = bound(rows);
        }
        if (lower.isUnboundedFollowing()
                || upper.isUnboundedPreceding()
                || (lower.isFollowing() && !upper.isFollowing())
                || (lower.isCurrentRow() && upper.isPreceding())) {
            throw tokens.error("This frame ends before it starts.");
        }
        return new Frame(rows, lower, upper, exclusion());
    }

    private RexWindowBound bound(boolean rows) {
        if (tokens.accept("current", "row")) {
            return RexWindowBounds.CURRENT_ROW;
        }
        RexNode offset = null;
        if (!tokens.accept("unbounded")) {
            offset = Operator.constant(queries.expressions.value())
                    .filter(Literals::isConstant)
                    .orElseThrow(() -> tokens.unsupported("A frame whose offset is not a constant"));
            if (rows || Types.isUntyped(offset.getType())) {
                offset = Expressions.cast(offset, rows ? DataType.BIGINT : DataType.INTERVAL);
            }
        }
        if (tokens.accept("preceding")) {
            return offset == null ? RexWindowBounds.UNBOUNDED_PRECEDING : RexWindowBounds.preceding(offset);
        }
        tokens.expect("following");
        return offset == null ? RexWindowBounds.UNBOUNDED_FOLLOWING : RexWindowBounds.following(offset);
    }

    private RexWindowExclusion exclusion() {
        if (tokens.accept("exclude", "current", "row")) {
            return RexWindowExclusion.EXCLUDE_CURRENT_ROW;
        } else if (tokens.accept("exclude", "group")) {
            return RexWindowExclusion.EXCLUDE_GROUP;
        } else if (tokens.accept("exclude", "ties")) {
            return RexWindowExclusion.EXCLUDE_TIES;
        }
        tokens.accept("exclude", "no", "others");
        return RexWindowExclusion.EXCLUDE_NO_OTHER;
    }
}
