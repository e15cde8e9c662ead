/**
 * Finds the rows that stand for one entity. Start at {@link dev.weft.cleaning.match.Match}. Its operator holds the {@code
 * Records}, has {@code Workload} refuse what is too much, scores the candidates in {@code Pairs}, and joins them in {@code
 * Clusters}.
 */
@NullMarked
package dev.weft.cleaning.match;

import org.jspecify.annotations.NullMarked;
