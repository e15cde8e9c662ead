package dev.weft.adapters.trino.engine;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.sql.Dialect;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** A catalog, and a schema of it or "", in lower case. */
record SchemaName(String catalog, String schema) {
    SchemaName {
        catalog = catalog.toLowerCase(Locale.ROOT);
        schema = schema.toLowerCase(Locale.ROOT);
    }

    static SchemaName parse(String typed) {
        return new SchemaName(StringUtils.substringBefore(typed, "."), StringUtils.substringAfter(typed, "."));
    }

    static SchemaName scratch(String typed) {
        SchemaName name = parse(typed);
        if (name.catalog.isBlank() || name.schema.isBlank()) {
            throw invalidArgument(
                    "The scratch schema " + typed + " must be written catalog.schema, such as hive.weft_scratch.");
        }
        return name;
    }

    String sql() {
        return Dialect.quote(catalog) + "." + Dialect.quote(schema);
    }

    @Override
    public String toString() {
        return catalog + "." + schema;
    }
}
