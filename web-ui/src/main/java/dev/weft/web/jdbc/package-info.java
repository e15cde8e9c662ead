/**
 * JDBC for Avatica's stock driver. {@link dev.weft.web.jdbc.JdbcEndpoint} takes the requests, and {@code WeftMeta}
 * answers each from the {@code Connections}, whose statements read their results through a {@code Cursor}.
 */
@NullMarked
package dev.weft.web.jdbc;

import org.jspecify.annotations.NullMarked;
