package dev.weft.linkage.link;

import dev.weft.adapters.data.DataType;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import java.util.stream.Stream;

/** Which columns can stand at either end of a discovered link. */
final class Targets {
    /** A key with a few repeated or empty rows is still a key to those who refer to it. */
    private static final double LEAST_UNIQUENESS = 0.98;

    private static final double LEAST_UNIQUENESS_OF_IDENTIFIER = 0.9;

    private Targets() {}

    /** The exact keys, and the single columns that are nearly keys. */
    static List<List<ColumnProfile>> keys(TableProfile table) {
        Stream<List<ColumnProfile>> single = table.columns().stream()
                .filter(column -> isNearlyUnique(column, table.rows()) && !isQuantity(table, column))
                .map(List::of);
        Stream<List<ColumnProfile>> compound =
                table.keys().stream().filter(key -> key.size() > 1).map(table::columnsNamed);
        return Stream.concat(single, compound)
                .filter(key -> key.stream().allMatch(Targets::canBeKey))
                .toList();
    }

    private static boolean isNearlyUnique(ColumnProfile column, long rows) {
        double least = column.role() == Role.IDENTIFIER ? LEAST_UNIQUENESS_OF_IDENTIFIER : LEAST_UNIQUENESS;
        return (double) column.distinct() >= least * (double) rows;
    }

    /** Large amounts differ in every row by chance. A number that identifies says so, or stands first. */
    private static boolean isQuantity(TableProfile table, ColumnProfile column) {
        return column.role() == Role.NUMBER
                && !NameMatch.soundsLikeReference(column.name())
                && NameMatch.of(column.name(), table.name().table()) < 1
                && !table.primaryKey().contains(column.name())
                && !isLeftmost(table, column);
    }

    static boolean isLeftmost(TableProfile table, ColumnProfile column) {
        return table.columns().stream()
                .filter(other -> !other.name().equals("_id"))
                .limit(1)
                .anyMatch(other -> other.name().equals(column.name()));
    }

    private static boolean canBeKey(ColumnProfile column) {
        DataType type = column.valueType();
        boolean measure = type.isNumber()
                && !type.isInteger()
                && column.role() != Role.IDENTIFIER
                && (type.kind() != DataType.Kind.DECIMAL || type.scale() > 0);
        return canRefer(column) && !measure;
    }

    static boolean canRefer(ColumnProfile column) {
        DataType type = column.valueType();
        return column.values() > 0
                && column.role() != Role.FREE_TEXT
                && (type.isNumber() || type.kind() == DataType.Kind.TEXT || type.kind() == DataType.Kind.DATE);
    }

    static boolean areComparable(ColumnProfile left, ColumnProfile right) {
        return left.type().kind() == DataType.Kind.TEXT
                || right.type().kind() == DataType.Kind.TEXT
                || left.type().isNumber() == right.type().isNumber();
    }
}
