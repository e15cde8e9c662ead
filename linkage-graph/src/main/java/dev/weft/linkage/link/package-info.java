/**
 * How tables refer to each other. Start at {@link dev.weft.linkage.link.LinkFinder}. {@code InclusionSearch} has the
 * promising candidates counted and scored, {@code ForeignKeyChooser} picks among them, {@code CopyLinks} mends those
 * between copies of a table, and {@code TypedLinks} adds what only a semantic type can join.
 */
@NullMarked
package dev.weft.linkage.link;

import org.jspecify.annotations.NullMarked;
