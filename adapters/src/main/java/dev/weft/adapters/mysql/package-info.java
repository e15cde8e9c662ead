/**
 * MySQL and MariaDB. Their JDBC drivers are under the GPL and the LGPL, so {@code MySqlConnection} waits on MariaDB's
 * reactive driver instead. {@code StoredColumn} says how each type is read, and {@code MySqlDialect} what is sent.
 */
@NullMarked
package dev.weft.adapters.mysql;

import org.jspecify.annotations.NullMarked;
