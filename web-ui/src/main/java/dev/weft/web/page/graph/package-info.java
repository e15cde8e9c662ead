/** The linkage graph round a table, as a drawing and as a list. Start at {@link dev.weft.web.page.graph.GraphPage}. */
@NullMarked
package dev.weft.web.page.graph;

import org.jspecify.annotations.NullMarked;
