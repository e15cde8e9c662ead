package dev.weft.adapters.duckdb;

import dev.weft.adapters.expression.TextRoutines;
import dev.weft.adapters.expression.TextRoutines.Routine;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBReadableVector;
import org.duckdb.DuckDBScalarFunctionBuilder;
import org.duckdb.DuckDBWritableVector;

/** Gives the engine each of the {@link TextRoutines}, with {@code weft_} before its name. */
final class JavaFunctions {
    private JavaFunctions() {}

    static void register(Connection connection) throws SQLException {
        for (Map.Entry<String, Routine> routine : TextRoutines.all().entrySet()) {
            try (DuckDBScalarFunctionBuilder function = DuckDBFunctions.scalarFunction()) {
                function.withName("weft_" + routine.getKey())
                        .withVarArgs(DuckDBLogicalType.of(DuckDBColumnType.VARCHAR))
                        .withReturnType(DuckDBColumnType.VARCHAR)
                        .withVectorizedFunction((rows, results) -> apply(routine.getValue(), rows, results))
                        .register(connection);
            }
        }
    }

    private static void apply(Routine routine, DuckDBDataChunkReader rows, DuckDBWritableVector results) {
        List<DuckDBReadableVector> columns =
                LongStream.range(0, rows.columnCount()).mapToObj(rows::vector).toList();
        List<String> arguments = new ArrayList<>();
        for (long row = 0; row < rows.rowCount(); row++) {
            arguments.clear();
            for (DuckDBReadableVector column : columns) {
                if (!column.isNull(row)) {
                    arguments.add(column.getString(row));
                }
            }
            String result = arguments.size() == columns.size() ? routine.apply(arguments) : null;
            if (result == null) {
                results.setNull(row);
            } else {
                results.setString(row, result);
            }
        }
    }
}
