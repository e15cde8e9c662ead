package dev.weft.mediator.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a timestamp parameter that a query takes for an instant. A JDBC driver sends its own wall clock and not its
 * zone, so reading that as UTC would be hours off. Constants are folded while they are bound, so the test is whether
 * the plan's instants move when the parameters do.
 */
final class ZonelessParameters extends RexShuttle {
    private static final RelDataType INSTANT = Types.toCalcite(DataType.TIMESTAMPTZ);

    private final List<RexNode> instants = new ArrayList<>();
    private int openCasts;

    private ZonelessParameters() {}

    static void check(List<@Nullable Object> values, RelNode plan, Function<List<@Nullable Object>, RelNode> bind) {
        List<@Nullable Object> moved = moved(values);
        if (moved.equals(values)) {
            return;
        }
        List<RexNode> instants = instantsIn(plan);
        if (!instants.isEmpty() && !instants.equals(instantsIn(bind.apply(moved)))) {
            throw new WeftException(
                    ErrorCode.INVALID_QUERY,
                    "A timestamp parameter has no time zone, so it cannot stand for a timestamptz. Give it as text"
                            + " such as 2024-07-01T12:00:00+02:00, or write ? AT TIME ZONE 'Europe/Paris'.");
        }
    }

    private static List<@Nullable Object> moved(List<?> values) {
        List<@Nullable Object> moved = new ArrayList<>();
        for (Object value : values) {
            moved.add(
                    value instanceof LocalDateTime time
                            ? time.withHour(time.getHour() ^ 1)
                            : value instanceof List<?> elements ? moved(elements) : value);
        }
        return moved;
    }

    private static List<RexNode> instantsIn(RelNode plan) {
        ZonelessParameters search = new ZonelessParameters();
        search.search(plan);
        return search.instants;
    }

    private void search(RelNode node) {
        node.accept(this);
        node.getInputs().forEach(this::search);
    }

    @Override
    public RexNode visitLiteral(RexLiteral literal) {
        if (openCasts > 0 || Types.same(literal.getType(), INSTANT)) {
            instants.add(literal);
        }
        return literal;
    }

    @Override
    public RexNode visitCall(RexCall call) {
        int casts = call.isA(SqlKind.CAST) && Types.same(call.getType(), INSTANT) ? 1 : 0;
        openCasts += casts;
        SubQuery.of(call).ifPresent(query -> search(query.plan()));
        visitEach(call.getOperands());
        openCasts -= casts;
        return call;
    }
}
