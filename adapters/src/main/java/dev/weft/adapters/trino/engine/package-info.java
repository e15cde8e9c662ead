/**
 * Trino as the engine. {@link dev.weft.adapters.trino.engine.TrinoCluster} finds a source's tables in its catalogs, and a
 * session of it writes statements, packs local rows into them, and looks after its tables in the scratch schema.
 */
@NullMarked
package dev.weft.adapters.trino.engine;

import org.jspecify.annotations.NullMarked;
