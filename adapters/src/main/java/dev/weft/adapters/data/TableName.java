package dev.weft.adapters.data;

import java.util.Comparator;

/** A table, spelt as its store spells it. The schema is "" for the source's default schema. */
public record TableName(String source, String schema, String table) implements Comparable<TableName> {
    private static final Comparator<TableName> ORDER = Comparator.comparing(TableName::source)
            .thenComparing(TableName::schema)
            .thenComparing(TableName::table);

    public static TableName of(String source, String table) {
        return new TableName(source, "", table);
    }

    public boolean equalsIgnoreCase(TableName other) {
        return source.equalsIgnoreCase(other.source)
                && schema.equalsIgnoreCase(other.schema)
                && table.equalsIgnoreCase(other.table);
    }

    @Override
    public int compareTo(TableName other) {
        return ORDER.compare(this, other);
    }

    /** The short form that outputs use. It is not quoted, so it is not for building SQL. */
    @Override
    public String toString() {
        return source + "." + local();
    }

    /** The name within its source: {@code table} or {@code schema.table}. */
    public String local() {
        return schema.isEmpty() ? table : schema + "." + table;
    }
}
