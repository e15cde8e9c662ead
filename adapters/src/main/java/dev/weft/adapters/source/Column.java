package dev.weft.adapters.source;

import dev.weft.adapters.data.DataType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a source table.
 *
 * @param nativeType the store's own name for the type
 * @param mostly set on a text column whose values are at least 95% of this number or date type; the rest are misfits.
 *     The values that fit are written so that a cast reads them.
 * @param doubt why a text column's numbers or dates cannot be read as such, and which setting decides it; or ""
 */
public record Column(
        String name,
        DataType type,
        String nativeType,
        @Nullable DataType mostly,
        String comment,
        String doubt) {
    public Column(String name, DataType type, String nativeType, @Nullable DataType mostly, String comment) {
        this(name, type, nativeType, mostly, comment, "");
    }

    public Column(String name, DataType type, String nativeType) {
        this(name, type, nativeType, null, "");
    }

    /** The type of its values, misfits aside. */
    public DataType valueType() {
        return mostly == null ? type : mostly;
    }

    public Column undecided(String reason) {
        return new Column(name, type, nativeType, mostly, comment, reason);
    }
}
