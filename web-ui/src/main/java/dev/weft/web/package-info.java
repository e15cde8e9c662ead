/** The pages, the HTTP API and JDBC. Start at {@link dev.weft.web.WebServer}; the templates are in {@code src/main/jte}. */
@NullMarked
package dev.weft.web;

import org.jspecify.annotations.NullMarked;
