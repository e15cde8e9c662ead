/**
 * The contract for putting corrections into a source, apart from all that reads. Start at
 * {@link dev.weft.adapters.write.StoreWriter} for a database and {@link dev.weft.adapters.write.CopyWriter} for files.
 */
@NullMarked
package dev.weft.adapters.write;

import org.jspecify.annotations.NullMarked;
