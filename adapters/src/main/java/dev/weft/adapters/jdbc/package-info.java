/**
 * Any other database, through a JDBC driver that the user supplies. Start at {@link dev.weft.adapters.jdbc.JdbcSource}.
 * Nothing is known of its SQL, so {@code SqlCondition} writes only what means the same everywhere.
 */
@NullMarked
package dev.weft.adapters.jdbc;

import org.jspecify.annotations.NullMarked;
