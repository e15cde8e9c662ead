package dev.weft.cleaning.detect;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.cleaning.count.Census;
import dev.weft.linkage.profile.Names;
import dev.weft.linkage.semantic.SemanticType;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A column under examination, with its semantic type if it has one.
 *
 * @param lineType by which its values lie on a line. Numbers too dirty to have been read as such still do.
 */
public record Subject(Column column, @Nullable SemanticType type, Census census, DataType lineType) {
    private static final double MOSTLY = 0.8;

    private static final Set<String> LABELS = Set.of("zip", "zipcode", "postcode", "phone", "fax");

    public Subject(Column column, @Nullable SemanticType type, Census census) {
        this(
                column,
                type,
                census,
                valueType(column).equals(DataType.TEXT) && holdsNumbers(census) ? DataType.DOUBLE : valueType(column));
    }

    /** Digits after a leading zero are a code. */
    private static boolean holdsNumbers(Census census) {
        double numbers = 0;
        double all = 0;
        for (Census.Value value : census.values()) {
            String text = value.text();
            boolean isNumber = !Double.isNaN(Outliers.position(DataType.DOUBLE, text));
            if (isNumber && text.length() > 1 && text.charAt(0) == '0' && text.charAt(1) != '.') {
                return false;
            }
            numbers += isNumber ? (double) value.weight() : 0;
            all += (double) value.weight();
        }
        return numbers > MOSTLY * all;
    }

    /** The type that a column's values have, misfits aside. */
    static DataType valueType(Column column) {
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
        return Census.weight(values());
    }

    Subject without(Set<String> values) {
        return values.isEmpty()
                ? this
                : new Subject(column, type, census.keeping(it -> !values.contains(it.text())), lineType);
    }
}
