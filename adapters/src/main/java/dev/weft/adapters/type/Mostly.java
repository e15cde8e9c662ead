package dev.weft.adapters.type;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.TableName;

/** Marks text that comes from a column of numbers or dates with a few misfits, and says which column that is. */
public record Mostly(DataType type, TableName table, String column) {}
