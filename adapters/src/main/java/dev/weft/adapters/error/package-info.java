/** Failures that a user can read. Start at {@link dev.weft.adapters.error.WeftException}. */
@NullMarked
package dev.weft.adapters.error;

import org.jspecify.annotations.NullMarked;
