package dev.weft.cleaning.answer;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.key.RowKey;

/** An answer with all that is needed to find its row again, and to notice if that is another row by now. */
public record SavedAnswer(TableName table, RowKey key, Witness witness, CellAnswer cell) {}
