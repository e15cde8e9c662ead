package dev.weft.cleaning.scrub;

import static dev.weft.adapters.expression.Expressions.call;
import static dev.weft.cleaning.scrub.RuleFormulas.columns;
import static dev.weft.cleaning.scrub.RuleFormulas.isTrue;
import static dev.weft.cleaning.scrub.RuleFormulas.where;

import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.cleaning.layer.Cells;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.tools.RelBuilder;
import org.apache.calcite.util.ImmutableBitSet;

/** A condition on each row by itself. As in SQL, only FALSE breaks it. */
public record Check(RexNode condition) implements Constraint {
    /** A NULL among a sub-query's values is left out, since one blank line in a list would let every row pass. */
    public static Check of(RexNode condition) {
        return new Check(condition.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall original) {
                RexCall test = (RexCall) super.visitCall(original);
                return SubQuery.of(test)
                        .filter(query -> query.use() == SubQuery.Use.IN)
                        .map(query -> {
                            RelBuilder list = Plans.on(query.plan());
                            list.filter(call("is not null", list.field(0)));
                            return SubQuery.call(query.use(), list.build(), test.getOperands());
                        })
                        .orElse(test);
            }
        }));
    }

    @Override
    public ImmutableBitSet subjects() {
        return columns(condition);
    }

    @Override
    public Optional<ImmutableBitSet> group() {
        return Optional.empty();
    }

    @Override
    public Judgement judge(Cells rows, RexNode scope) {
        Supplier<RexNode> violated = () -> isTrue(where(scope, call("not", rows.over(condition))));
        return Judgement.of(rows.field(violated.get()), violated);
    }
}
