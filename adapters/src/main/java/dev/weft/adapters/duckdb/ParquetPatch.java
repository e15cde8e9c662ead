package dev.weft.adapters.duckdb;

import static java.util.stream.Collectors.joining;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.sql.Dialect;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.duckdb.DuckDBConnection;

/**
 * New values for some rows in one column of a Parquet file.
 *
 * @param keys the column's name, and those of the fields that lead into a struct
 * @param retyped the type that the column must get to hold them
 * @param values as text, by row from 0; empty for NULL
 */
public record ParquetPatch(List<String> keys, Optional<DataType> retyped, Map<Long, Optional<String>> values) {
    private static final String ROW = "\"weft row\"";

    /** Copies a file with its patches. The engine must reach both files. */
    public static void copy(
            DuckDbEngine engine, Path file, List<ParquetPatch> patches, Path target, Cancellation cancellation) {
        String rows = "SELECT *, row_number() OVER () - 1 AS " + ROW + " FROM " + ParquetSql.read(List.of(file));
        for (ParquetPatch patch : patches) {
            rows = patch.over(rows);
        }
        try (DuckDBConnection connection = engine.connect();
                Statement statement = connection.createStatement();
                Cancellation.Registration ignored = cancellation.insistOnCancel(() -> Interrupts.send(connection))) {
            statement.execute("COPY (SELECT * EXCLUDE (" + ROW + ") FROM (" + rows + ") ORDER BY " + ROW + ") TO "
                    + DuckDbDialect.text(target.toString()) + " (FORMAT parquet, USE_TMP_FILE false)");
        } catch (SQLException e) {
            cancellation.check();
            throw EngineFailures.translate(e);
        }
    }

    private String over(String rows) {
        String patch = values.entrySet().stream()
                .map(it -> "(" + it.getKey() + ", "
                        + it.getValue().map(DuckDbDialect::text).orElse("NULL::VARCHAR") + ")")
                .collect(joining(", "));
        String column = Dialect.quote(keys.get(0));
        return "SELECT stored.* REPLACE (" + value("stored." + column, 1) + " AS " + column + ") FROM (" + rows
                + ") AS stored LEFT JOIN (VALUES " + patch + ") AS patch (place, text) ON patch.place = stored." + ROW;
    }

    private String value(String old, int depth) {
        if (depth < keys.size()) {
            String field = Dialect.quote(keys.get(depth));
            return "CASE WHEN patch.place IS NOT NULL OR " + old + " IS NOT NULL THEN struct_update(" + old + ", "
                    + field + " := " + value(old + "." + field, depth + 1) + ") END";
        }
        String typed = retyped.map(type -> "CAST(" + old + " AS " + DuckDbDialect.typeName(type) + ")")
                .orElse(old);
        return "CASE WHEN patch.place IS NULL THEN " + typed + " ELSE cast_to_type(patch.text, " + typed + ") END";
    }
}
