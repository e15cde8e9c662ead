package dev.weft.adapters.trino.catalog;

import dev.weft.adapters.sql.Dialect;
import java.util.List;

/** A table or view of a catalog, with the columns that are read. */
public record TrinoTable(String catalog, String schema, String name, List<TrinoColumn> columns) {
    /** Its full name, quoted. */
    public String sql() {
        return Dialect.quote(catalog) + "." + Dialect.quote(schema) + "." + Dialect.quote(name);
    }

    public TrinoTable withColumns(List<TrinoColumn> others) {
        return new TrinoTable(catalog, schema, name, others);
    }

    /** The table as an item of {@code FROM}, with each column read as Weft's type. */
    public Dialect.Relation relation(String alias) {
        return relation(alias, List.of());
    }

    Dialect.Relation relation(String alias, List<String> conditions) {
        String rows = conditions.isEmpty()
                ? sql()
                : "(SELECT * FROM " + sql() + " WHERE " + String.join(" AND ", conditions) + ")";
        return new Dialect.Relation(
                rows + " AS " + alias,
                columns.stream().map(column -> column.read(alias)).toList());
    }
}
