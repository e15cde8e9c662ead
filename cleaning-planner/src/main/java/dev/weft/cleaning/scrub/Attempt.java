package dev.weft.cleaning.scrub;

import dev.weft.cleaning.layer.Cells;
import org.apache.calcite.rex.RexNode;

/**
 * What a repair is tried on.
 *
 * @param scope the rows that the rule is about
 * @param open those that still break its constraint
 */
record Attempt(Cells rows, Judgement judgement, RexNode scope, RexNode open) {}
