package dev.weft.cleaning.scrub;

import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * What a rule found in each row for one constraint. No condition is ever NULL.
 *
 * @param columns those that the constraint is about, or its repairs may change
 * @param unmended whether the row breaks the constraint after all repairs
 * @param tied whether a repair found two equally good values, which ends the repairs
 */
record Breach(ImmutableBitSet columns, RexNode violated, RexNode unmended, RexNode tied) {}
