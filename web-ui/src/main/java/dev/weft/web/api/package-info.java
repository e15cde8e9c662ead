/** The HTTP API. Start at {@link dev.weft.web.api.Api}. */
@NullMarked
package dev.weft.web.api;

import org.jspecify.annotations.NullMarked;
