package dev.weft.index;

import dev.weft.adapters.data.TableName;
import org.jspecify.annotations.Nullable;

/**
 * One answer to a search.
 *
 * @param column null where the table's own name or comment matched
 * @param score from 0 to 1, where 1 is a name that is exactly what was asked
 */
public record Hit(TableName table, @Nullable String column, double score, String why) {}
