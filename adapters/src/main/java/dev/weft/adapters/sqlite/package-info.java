/**
 * A SQLite file as a source. Start at {@link dev.weft.adapters.sqlite.SqliteSource}. SQLite lets any column hold any
 * value, so {@link dev.weft.adapters.sqlite.ColumnSurvey} settles each type from what is stored.
 */
@NullMarked
package dev.weft.adapters.sqlite;

import org.jspecify.annotations.NullMarked;
