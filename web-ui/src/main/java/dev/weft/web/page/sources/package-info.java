/** The sources: adding, profiling and removing them, what no longer fits them, and what a write-back would do. */
@NullMarked
package dev.weft.web.page.sources;

import org.jspecify.annotations.NullMarked;
