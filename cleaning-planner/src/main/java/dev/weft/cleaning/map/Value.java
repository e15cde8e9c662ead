package dev.weft.cleaning.map;

import dev.weft.adapters.expression.Casts;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.type.Types;
import java.util.List;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * What the rows of an input give to one column.
 *
 * @param isConstant a constant says nothing of a row, so it alone makes no identity
 */
public record Value(RexNode term, boolean isConstant) {
    public static Value field(RelNode rows, int at) {
        return new Value(RexInputRef.of(at, rows.getRowType()), isConstant(rows, at));
    }

    public static Value none(RelDataType type) {
        return new Value(Literals.REX.makeNullLiteral(type), true);
    }

    /** The key of the target's row that has this identity, or NULL where there is no identity. */
    public static Value key(String target, List<Value> identity) {
        return new Value(
                Identity.key(target, spelt(identity)), identity.stream().allMatch(Value::isConstant));
    }

    /** An identity as one text, or NULL where there is none. */
    static RexNode spelt(List<Value> identity) {
        return where(
                exists(identity),
                Identity.spelt(identity.stream().map(Value::term).toList()));
    }

    public Value as(RelDataType type) {
        return Types.same(term.getType(), type) ? this : new Value(Casts.cast(term, type), isConstant);
    }

    /** Whether a row has an identity: some part that comes from the row is not NULL. */
    static RexNode exists(List<Value> identity) {
        boolean allConstant = identity.stream().allMatch(Value::isConstant);
        return RexUtil.composeDisjunction(
                Literals.REX,
                identity.stream()
                        .filter(part -> allConstant || !part.isConstant)
                        .map(part -> Literals.REX.makeCall(SqlStdOperatorTable.IS_NOT_NULL, part.term))
                        .toList());
    }

    static RexNode where(RexNode condition, RexNode term) {
        return Literals.REX.makeCall(
                Types.nullable(term.getType()),
                SqlStdOperatorTable.CASE,
                List.of(condition, term, Literals.REX.makeNullLiteral(term.getType())));
    }

    private static boolean isConstant(RelNode rows, int at) {
        if (!(rows instanceof Project project)) {
            return false;
        }
        RexNode term = project.getProjects().get(at);
        return !SubQuery.occursIn(term)
                && !RexOver.containsOver(term)
                && RelOptUtil.InputFinder.bits(term).asList().stream()
                        .allMatch(field -> isConstant(project.getInput(), field));
    }
}
