package dev.weft.linkage.link.candidate;

import com.google.common.primitives.Doubles;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.name.NameWords;
import dev.weft.linkage.link.name.Naming;
import dev.weft.linkage.profile.ColumnProfile;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.profile.TableProfile;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A column as one end of a link, with all that can be told of it alone. There is one per column and search. */
final class Site {
    private static final double NEARLY_UNIQUE = 0.9;

    record Range(double min, double max) {
        double width() {
            return max - min + 1;
        }
    }

    private final TableProfile table;
    private final ColumnProfile column;
    private final NameWords tableName;
    private final NameWords name;

    private Site(TableProfile table, ColumnProfile column, NameWords tableName, NameWords name) {
        this.table = table;
        this.column = column;
        this.tableName = tableName;
        this.name = name;
    }

    /** The columns of each table, by name and in their order. */
    static Map<TableName, Map<String, Site>> of(Collection<TableProfile> tables) {
        Map<TableName, NameWords> tableNames =
                Naming.ofTables(tables.stream().map(TableProfile::name).toList());
        Map<TableName, Map<String, Site>> all = new LinkedHashMap<>();
        for (TableProfile table : tables) {
            NameWords tableName = Objects.requireNonNull(tableNames.get(table.name()));
            List<NameWords> names = Naming.ofColumns(
                    table.columns().stream().map(ColumnProfile::name).toList());
            Map<String, Site> sites = new LinkedHashMap<>();
            for (int at = 0; at < names.size(); at++) {
                ColumnProfile column = table.columns().get(at);
                sites.put(column.name(), new Site(table, column, tableName, names.get(at)));
            }
            all.put(table.name(), sites);
        }
        return all;
    }

    TableProfile table() {
        return table;
    }

    ColumnProfile column() {
        return column;
    }

    NameWords tableName() {
        return tableName;
    }

    NameWords name() {
        return name;
    }

    /** Empty unless the values are numbers. */
    Optional<Range> range() {
        if (!column.valueType().isNumber()) {
            return Optional.empty();
        }
        Double min = Doubles.tryParse(String.valueOf(column.min()));
        Double max = Doubles.tryParse(String.valueOf(column.max()));
        return min == null || max == null || !Double.isFinite(max - min)
                ? Optional.empty()
                : Optional.of(new Range(min, max));
    }

    boolean isNearlyUnique() {
        return (double) column.distinct() >= NEARLY_UNIQUE * (double) table.rows();
    }

    /** Whether it numbers the rows with hardly a gap. */
    boolean isCounter() {
        return isNearlyUnique()
                && column.valueType().isInteger()
                && range().filter(range -> (double) column.distinct() >= NEARLY_UNIQUE * range.width())
                        .isPresent();
    }

    boolean isIdentifier() {
        return column.role() == Role.IDENTIFIER || name.isReference();
    }

    boolean isLeftmost() {
        return table.ownColumns().limit(1).anyMatch(other -> other.name().equals(column.name()));
    }

    /** Whether it is called just {@code id} or the like, or after its own table. */
    private boolean isNamedAfterItsTable() {
        List<String> own = tableName.subject();
        return name.isBare()
                || name.subject().equals(List.of("name"))
                || name.mentions(tableName) >= 0.6
                || (own.size() > 1 && name.subject().equals(own.subList(own.size() - 1, own.size())));
    }

    /** Whether it seems to be what its table is known by, and not a reference that happens to be unique. */
    boolean isOwnKey() {
        return isNearlyUnique()
                && (isNamedAfterItsTable()
                        || (isLeftmost()
                                && !name.isReference()
                                && column.valueType().isNumber()));
    }

    /** How far a column that is unique is the one by which its table is known. */
    double keyRank() {
        if (table.primaryKey().equals(List.of(column.name()))) {
            return 1;
        }
        if (isLeftmost() || (isIdentifier() && isNamedAfterItsTable())) {
            return isIdentifier() || column.isUnique() ? 1 : 0.5;
        }
        return isIdentifier() ? 0.5 : 0;
    }
}
