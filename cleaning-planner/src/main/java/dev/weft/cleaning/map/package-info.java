/**
 * Maps rows to target tables that have one row, and one generated key, for each identity. Start at {@link
 * dev.weft.cleaning.map.Target}.
 */
@NullMarked
package dev.weft.cleaning.map;

import org.jspecify.annotations.NullMarked;
