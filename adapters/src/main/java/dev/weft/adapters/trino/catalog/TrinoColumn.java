package dev.weft.adapters.trino.catalog;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.sql.Dialect;
import java.util.ArrayList;
import java.util.List;

/** A column of a table in a catalog, or a field of one that is a row. */
public final class TrinoColumn {
    private final Column column;
    private final String path;
    private final NativeType type;
    private final boolean foreignCollation;

    private TrinoColumn(String name, String path, NativeType type, String comment, boolean foreignCollation) {
        Reading reading = Reading.of(path, type);
        this.column = new Column(name, reading.type(), type.text(), reading.mostly(), comment);
        this.path = path;
        this.type = type;
        this.foreignCollation = foreignCollation && type.base().equals("varchar");
    }

    /**
     * The column, or one with a dotted name for each field if it is a row.
     *
     * @param foreignCollation whether the connector may leave a comparison of text to a store that ignores case
     */
    static List<TrinoColumn> of(String name, String type, String comment, boolean foreignCollation) {
        return new TrinoColumn(name, Dialect.quote(name), NativeType.of(type), comment, foreignCollation)
                .flattened(foreignCollation);
    }

    private List<TrinoColumn> flattened(boolean foreign) {
        if (!type.base().equals("row") || type.parts().isEmpty()) {
            return List.of(this);
        }
        List<TrinoColumn> fields = new ArrayList<>();
        for (int at = 0; at < type.parts().size(); at++) {
            String name = column.name() + "." + type.parts().get(at).name();
            fields.addAll(new TrinoColumn(name, path + "[" + (at + 1) + "]", type.part(at), column.comment(), foreign)
                    .flattened(foreign));
        }
        return fields;
    }

    TrinoColumn named(String name) {
        return new TrinoColumn(name, path, type, column.comment(), foreignCollation);
    }

    public Column column() {
        return column;
    }

    /** Its value with Weft's type and meaning, where the table has this alias. */
    public String read(String alias) {
        String value = Reading.of(alias + "." + path, type).sql();
        // Trino hands a connector no comparison, group or sort on the result of this function.
        return foreignCollation ? "substr(" + value + ", 1)" : value;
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
        return foreignCollation || type.base().equals("char");
    }

    /** Whether {@link #read} keeps a comparison of instants from the connector. */
    boolean hidesInstant() {
        return column.type().equals(DataType.TIMESTAMPTZ);
    }
}
