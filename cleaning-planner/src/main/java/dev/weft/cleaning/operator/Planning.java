package dev.weft.cleaning.operator;

import dev.weft.adapters.plan.PlanRunner;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** What an operator may ask of the planner, and tell it, while it is lowered. */
public interface Planning {
    PlanRunner runner();

    /** False under {@code --no-pushdown}. An operator then does all its work, as it was declared. */
    boolean optimises();

    /** False for a plan that is only explained. Costly work is then left out, and its rows may be missing. */
    boolean willRun();

    /** Whether the query joins or aggregates, so that a store gains from having rows that no operator touches. */
    boolean combinesRows();

    /** Whether the store of these rows can test the condition, or at least narrow them down by it. */
    boolean isPushable(RelNode rows, RexNode condition);

    double rows(RelNode plan);

    /** A line of {@code --explain}, on where the operator sits and why. */
    void explain(String line);

    /** For {@code --analyze} alone: a plan of one row of counts, whose fields are named in words, as "cells changed". */
    void count(String of, Supplier<RelNode> counts);
}
