/**
 * JDBC for Avatica's stock driver. {@link dev.weft.web.jdbc.JdbcEndpoint} takes the requests, and {@code WeftMeta}
 * answers each from the {@code OpenConnections}. A statement's rows wait in an {@code OpenResult}.
 */
@NullMarked
package dev.weft.web.jdbc;

import org.jspecify.annotations.NullMarked;
