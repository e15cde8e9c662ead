package dev.weft.index;

import dev.weft.adapters.data.TableName;
import java.util.function.Supplier;

/**
 * A column that can stand for a wanted name.
 *
 * @param strength from 0 to 1, as the score of a search for the name
 * @param hit gives the reason, while the index is open. Thousands of columns may cover a name, and few are shown.
 */
public record Cover(TableName table, String column, double strength, Supplier<Hit> hit) {}
