package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.count.Census;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.semantic.SemanticType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A column under examination, with its semantic type if it has one. */
public record Subject(Column column, @Nullable SemanticType type, Census census) {
    private static final Set<String> LABELS = Set.of("zip", "zipcode", "postcode", "phone", "fax");

    /** The type that a column's values have, misfits aside. */
    public static DataType valueType(Column column) {
        return column.mostly() == null ? column.type() : column.mostly();
    }

    DataType valueType() {
        return valueType(column);
    }

    boolean isText() {
        return valueType().equals(DataType.TEXT);
    }

    /** The size of a key or a telephone number means nothing. */
    boolean isLabel() {
        return Names.looksLikeIdentifier(column.name())
                || Names.words(column.name()).stream().anyMatch(LABELS::contains);
    }

    List<Census.Value> values() {
        return census.values();
    }

    /** The rows that the listed values stand for. */
    double weight() {
        return values().stream().mapToLong(Census.Value::weight).sum();
    }

    Subject without(Set<String> values) {
        return values.isEmpty() ? this : new Subject(column, type, census.keeping(it -> !values.contains(it.text())));
    }
}
