/** What pages, the API and JDBC share: a request, who made it, and work that outlives it. Start at {@link dev.weft.web.call.Call}. */
@NullMarked
package dev.weft.web.call;

import org.jspecify.annotations.NullMarked;
