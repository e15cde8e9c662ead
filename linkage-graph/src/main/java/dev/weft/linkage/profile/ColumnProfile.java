package dev.weft.linkage.profile;

import dev.weft.adapters.data.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a column held when it was profiled. All counts are exact; only the distribution may come from a sample.
 *
 * @param mostly the number or date type of nearly all values of a text column, if it has one
 * @param typing null if no semantic type holds
 * @param values the number of cells that are not NULL
 * @param min the least value as text, or null if there is none or the type has no order
 * @param frequent the most frequent values, commonest first
 */
public record ColumnProfile(
        String name,
        DataType type,
        @Nullable DataType mostly,
        String comment,
        Role role,
        @Nullable Typing typing,
        long values,
        long nulls,
        long distinct,
        @Nullable String min,
        @Nullable String max,
        List<ValueCount> frequent,
        SetSketch sketch,
        Distribution distribution) {

    /** Whether every row has a value of its own. */
    public boolean isUnique() {
        return values > 0 && nulls == 0 && distinct == values;
    }

    boolean isDocumentId() {
        return name.equals("_id");
    }

    /** The type that the values have, misfits aside. */
    public DataType valueType() {
        return mostly == null ? type : mostly;
    }

    /** Whether both hold numbers, or both dates, or both neither. */
    public boolean isOfSameKind(ColumnProfile other) {
        return valueType().isNumber() == other.valueType().isNumber()
                && valueType().isTemporal() == other.valueType().isTemporal();
    }

    /** The name of its semantic type, or else of its role. */
    public String semanticType() {
        return typing == null ? role.toString() : typing.type();
    }
}
