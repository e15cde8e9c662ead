/**
 * PostgreSQL as a source. Start at {@link dev.weft.adapters.postgresql.PostgresSource}. A plan goes to the server as
 * SQL inside {@code COPY ... TO STDOUT (FORMAT binary)}, the fastest way in which it sends rows.
 */
@NullMarked
package dev.weft.adapters.postgresql;

import org.jspecify.annotations.NullMarked;
