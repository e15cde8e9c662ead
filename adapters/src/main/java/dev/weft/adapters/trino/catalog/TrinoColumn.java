package dev.weft.adapters.trino.catalog;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Dialect;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A column of a table in a catalog, or a field of one that is a row. */
public final class TrinoColumn {
    /** With these, Trino itself compares all text. Any other may ask a store, which has its own collations. */
    private static final Set<String> READING_FILES =
            Set.of("hive", "iceberg", "delta_lake", "hudi", "lakehouse", "memory", "tpch", "tpcds");

    /** These read the date 0000-00-00 as NULL, while their stores count, sort and compare it as a value. */
    private static final Set<String> WITH_ZERO_DATES = Set.of("mysql", "mariadb", "singlestore");

    private final Column column;
    private final String path;
    private final NativeType type;
    private final String connector;

    private TrinoColumn(String name, String path, NativeType type, String comment, String connector) {
        Reading reading = Reading.of(path, type);
        this.column = new Column(name, reading.type(), type.text(), reading.mostly(), comment);
        this.path = path;
        this.type = type;
        this.connector = connector;
    }

    /** The column, or one with a dotted name for each field if it is a row. */
    static List<TrinoColumn> of(String name, String type, String comment, String connector) {
        return new TrinoColumn(name, Dialect.quote(name), NativeType.of(type), comment, connector).flattened();
    }

    private List<TrinoColumn> flattened() {
        if (!type.base().equals("row") || type.parts().isEmpty()) {
            return List.of(this);
        }
        List<TrinoColumn> fields = new ArrayList<>();
        for (int at = 0; at < type.parts().size(); at++) {
            String name = column.name() + "." + type.parts().get(at).name();
            fields.addAll(new TrinoColumn(name, path + "[" + (at + 1) + "]", type.part(at), column.comment(), connector)
                    .flattened());
        }
        return fields;
    }

    TrinoColumn named(String name) {
        return new TrinoColumn(name, path, type, column.comment(), connector);
    }

    public Column column() {
        return column;
    }

    /** Its value with Weft's type and meaning, where the table has this alias. */
    String read(String alias) {
        String value = Reading.of(alias + "." + path, type).sql();
        // Trino hands a connector no comparison, group or sort on the result of these functions.
        if (mayHoldZeroDates()) {
            return "date_add('day', 0, " + value + ")";
        }
        return hasForeignCollation() ? "substr(" + value + ", 1)" : value;
    }

    private boolean hasForeignCollation() {
        return !READING_FILES.contains(connector) && type.base().equals("varchar");
    }

    /** If so, {@link #read} keeps all comparisons from the connector. */
    boolean mayHoldZeroDates() {
        return WITH_ZERO_DATES.contains(connector)
                && (column.type().equals(DataType.DATE) || column.type().equals(DataType.TIMESTAMP) || hidesInstant());
    }

    /** The native value, in a query on its table alone. */
    String stored() {
        return path;
    }

    /** The table's column that is this one, or has it as a field. */
    String root() {
        return path.substring(0, path.lastIndexOf('"') + 1);
    }

    /** Whether {@link #read} keeps a test for equal text from the connector. */
    boolean hidesText() {
        return hasForeignCollation() || type.base().equals("char");
    }

    /** Whether {@link #read} keeps a comparison of instants from the connector. */
    boolean hidesInstant() {
        return column.type().equals(DataType.TIMESTAMPTZ);
    }
}
