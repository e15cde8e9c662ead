package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.algebra.Scalars.FALSE;
import static dev.weft.cleaning.algebra.Scalars.real;
import static dev.weft.cleaning.scrub.RuleFormulas.and;
import static dev.weft.cleaning.scrub.RuleFormulas.any;
import static dev.weft.cleaning.scrub.RuleFormulas.refusal;

import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.layer.Cells;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** Keeps the first of some columns that has a value, and empties the others. A value that the user answered goes first. */
public record Pick(List<Integer> preferred) implements Repair {
    public static Pick of(Constraint constraint, List<Integer> preferred) {
        ImmutableBitSet named = ImmutableBitSet.of(preferred);
        if (!(constraint instanceof Check)
                || named.cardinality() < Math.max(2, preferred.size())
                || !constraint.subjects().contains(named)) {
            throw refusal(
                    "PICK takes two or more of a check's columns, as in CHECK (num_nonnulls(a, b) = 1) REPAIR PICK(a, b).");
        }
        return new Pick(preferred);
    }

    @Override
    public ImmutableBitSet writes() {
        return ImmutableBitSet.of(preferred);
    }

    @Override
    public RexNode apply(Attempt attempt) {
        Cells rows = attempt.rows();
        List<RexNode> values = rows.values();
        List<RexNode> taken = new ArrayList<>();
        preferred.forEach(column -> taken.add(and(rows.isAnswered(column), call("is not null", values.get(column)))));
        for (int column : preferred) {
            RexNode present = call("is not null", values.get(column));
            RexNode none = Literals.of(null, Types.of(values.get(column).getType()));
            rows.set(column, and(attempt.open(), present, any(taken.stream())), none, real(1));
            taken.add(present);
        }
        return FALSE;
    }
}
