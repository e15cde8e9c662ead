package dev.weft.mediator.sql;

import org.apache.calcite.rel.RelNode;

/**
 * A table or view whose plan is already made.
 *
 * @param selects how many {@code SELECT}s a view stands for once it is written out
 */
record BoundTable(RelNode plan, int selects) {}
