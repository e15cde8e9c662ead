/**
 * The sources: adding, profiling and removing them, what no longer fits them, and what a write-back would do.
 * Start at {@link dev.weft.web.page.sources.SourcesPage}.
 */
@NullMarked
package dev.weft.web.page.sources;

import org.jspecify.annotations.NullMarked;
