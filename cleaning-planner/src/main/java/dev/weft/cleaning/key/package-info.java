/** Names each row of a table by what it holds, never by its position. Start at {@link dev.weft.cleaning.key.RowKey}. */
@NullMarked
package dev.weft.cleaning.key;

import org.jspecify.annotations.NullMarked;
