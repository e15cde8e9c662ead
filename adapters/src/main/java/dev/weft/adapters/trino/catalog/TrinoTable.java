package dev.weft.adapters.trino.catalog;

import dev.weft.adapters.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** A table or view of a catalog, with the columns that are read. */
public record TrinoTable(String catalog, String schema, String name, List<TrinoColumn> columns) {
    /** Its full name, quoted. */
    public String sql() {
        return Dialect.quote(catalog) + "." + Dialect.quote(schema) + "." + Dialect.quote(name);
    }

    public TrinoTable withColumns(List<TrinoColumn> others) {
        return new TrinoTable(catalog, schema, name, others);
    }

    /** With the column {@code _id} of a collection, which MongoDB's connector hides where it is an ObjectId. */
    public TrinoTable withObjectId() {
        List<TrinoColumn> all = new ArrayList<>(columns);
        if (all.stream().noneMatch(each -> each.column().name().matches("_id(\\..*)?"))) {
            all.addAll(TrinoColumn.of("_id", "ObjectId", "", "mongodb"));
        }
        return withColumns(all);
    }

    /** The table as an item of {@code FROM}, with each column read as Weft's type. */
    public Dialect.Relation relation(String alias) {
        return relation(alias, List.of());
    }

    Dialect.Relation relation(String alias, List<String> conditions) {
        // A star would leave out hidden columns.
        String stored = columns.stream().map(TrinoColumn::root).distinct().collect(Collectors.joining(", "));
        String rows = conditions.isEmpty()
                ? sql()
                : "(SELECT " + stored + " FROM " + sql() + " WHERE " + String.join(" AND ", conditions) + ")";
        return new Dialect.Relation(
                rows + " AS " + alias,
                columns.stream().map(column -> column.read(alias)).toList());
    }
}
