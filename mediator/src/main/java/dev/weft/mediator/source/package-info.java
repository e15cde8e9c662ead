/** Adds and removes sources ({@link dev.weft.mediator.source.SourceEdits}), and asks them for their tables. */
@NullMarked
package dev.weft.mediator.source;

import org.jspecify.annotations.NullMarked;
