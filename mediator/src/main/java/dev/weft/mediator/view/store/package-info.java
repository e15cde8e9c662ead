/**
 * The rows of materialized views on disk. Start at {@link dev.weft.mediator.view.store.ViewStore}.
 *
 * <p>A view's folder holds Parquet files that never change, and a {@code manifest} that names them and is replaced
 * whole. It is a line with the SHA-256 of the rest, and then a {@link dev.weft.mediator.view.store.Manifest} in JSON.
 * Beside the folders lies the file {@code locks}, which is empty.
 */
@NullMarked
package dev.weft.mediator.view.store;

import org.jspecify.annotations.NullMarked;
