/** PostgreSQL's types, said in Calcite's terms. Start at {@link dev.weft.adapters.type.Types}. */
@NullMarked
package dev.weft.adapters.type;

import org.jspecify.annotations.NullMarked;
