package dev.weft.linkage.link.candidate;

import dev.weft.adapters.data.DataType;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Which columns can stand at either end of a discovered link. */
public final class Targets {
    /** A key with a few repeated or empty rows is still a key to those who refer to it. */
    private static final double LEAST_UNIQUENESS = 0.98;

    private static final double LEAST_UNIQUENESS_OF_IDENTIFIER = 0.9;

    private Targets() {}

    /** The exact keys, and the single columns that are nearly keys. */
    static List<List<Site>> keys(TableProfile table, Map<String, Site> sites) {
        Stream<List<Site>> single = sites.values().stream()
                .filter(site -> isNearlyUnique(site.column(), table.rows()) && !isQuantity(site))
                .map(List::of);
        Stream<List<Site>> compound = table.keys().stream()
                .filter(key -> key.size() > 1)
                .map(key -> key.stream()
                        .map(name -> Objects.requireNonNull(sites.get(name)))
                        .toList());
        return Stream.concat(single, compound)
                .filter(key -> key.stream().map(Site::column).allMatch(Targets::canBeKey))
                .toList();
    }

    private static boolean isNearlyUnique(ColumnProfile column, long rows) {
        double least = column.role() == Role.IDENTIFIER ? LEAST_UNIQUENESS_OF_IDENTIFIER : LEAST_UNIQUENESS;
        return (double) column.distinct() >= least * (double) rows;
    }

    /** Large amounts differ in every row by chance. A number that identifies says so, or stands first. */
    private static boolean isQuantity(Site site) {
        return site.column().role() == Role.NUMBER
                && !site.name().isReference()
                && site.name().mentions(site.tableName()) < 1
                && !site.table().primaryKey().contains(site.column().name())
                && !site.isLeftmost();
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

    public static boolean areComparable(ColumnProfile left, ColumnProfile right) {
        return left.type().kind() == DataType.Kind.TEXT
                || right.type().kind() == DataType.Kind.TEXT
                || left.type().isNumber() == right.type().isNumber();
    }
}
