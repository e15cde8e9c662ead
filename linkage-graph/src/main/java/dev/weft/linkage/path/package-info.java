/**
 * Ways to join tables. {@link dev.weft.linkage.path.TreeSearch} finds the trees of links that connect them, and
 * {@link dev.weft.linkage.path.JoinSize} estimates what each returns.
 */
@NullMarked
package dev.weft.linkage.path;

import org.jspecify.annotations.NullMarked;
