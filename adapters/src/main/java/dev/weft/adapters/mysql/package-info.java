/**
 * MySQL and MariaDB as a source. Start at {@link dev.weft.adapters.mysql.MySqlSource}. {@code StoredColumn} says how each
 * type is read, and {@code MySqlDialect} what is sent. The JDBC drivers are under the GPL and the LGPL, so {@code
 * MySqlConnection} waits on MariaDB's reactive driver instead.
 */
@NullMarked
package dev.weft.adapters.mysql;

import org.jspecify.annotations.NullMarked;
