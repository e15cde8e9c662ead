/**
 * Trino, as a source and as the engine. Start at {@link dev.weft.adapters.trino.TrinoProvider}. {@code client} talks to
 * a cluster, {@code catalog} describes its tables, {@code sql} writes plans for it, and {@code engine} runs them there.
 */
@NullMarked
package dev.weft.adapters.trino;

import org.jspecify.annotations.NullMarked;
