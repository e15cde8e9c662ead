package dev.weft.adapters.source;

import dev.weft.adapters.data.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param nativeType the store's own name for the type
 * @param mostly set on a text column whose values are at least 95% of this number or date type; the rest are misfits.
 *     The values that fit are written so that a cast reads them.
 */
public record Column(
        String name,
        DataType type,
        String nativeType,
        @Nullable DataType mostly,
        String comment) {
    public Column(String name, DataType type, String nativeType) {
        this(name, type, nativeType, null, "");
    }
}
