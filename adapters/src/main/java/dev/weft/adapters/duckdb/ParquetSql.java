package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.source.ParquetFiles;
import dev.weft.adapters.sql.Dialect;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the SQL that reads Parquet files. */
final class ParquetSql {
    private ParquetSql() {}

    static String read(List<Path> files) {
        return files.stream()
                .map(file -> DuckDbDialect.text(
                        DuckDbDialect.glob(file.toAbsolutePath().normalize())))
                .collect(Collectors.joining(", ", "read_parquet([", "], hive_partitioning = false)"));
    }

    /** A file's columns, and then each row's position. */
    static String numbered(Path file) {
        return "(SELECT *, file_row_number FROM " + read(List.of(file)) + ")";
    }

    /** A sub-query whose columns are named c0, c1 and so on. */
    static String select(ParquetFiles files, List<Field> fields) {
        return files.groups().stream()
                .map(group -> select(group, fields))
                .collect(Collectors.joining(" UNION ALL ", "(", ")"));
    }

    private static String select(ParquetFiles.Group group, List<Field> fields) {
        String columns = IntStream.range(0, fields.size())
                .mapToObj(i -> value(group.fields().get(i), fields.get(i).type()) + " AS c" + i)
                .collect(Collectors.joining(", "));
        return "SELECT " + (fields.isEmpty() ? "1" : columns) + " FROM " + read(group.files()) + " AS stored";
    }

    private static String value(ParquetFiles.Origin origin, DataType type) {
        if (origin instanceof ParquetFiles.Constant constant) {
            return DuckDbDialect.literal(constant.value(), type);
        }
        String value = ((ParquetFiles.Stored) origin)
                .names().stream().map(Dialect::quote).collect(Collectors.joining(".", "stored.", ""));
        String typed = type.kind() == DataType.Kind.JSON ? "CAST(" + value + " AS JSON)" : inUtc(value, type);
        return "CAST(" + typed + " AS " + DuckDbDialect.typeName(type) + ")";
    }

    /** The engine holds an instant as a timestamp in UTC. Its cast to that is slow, and lacks for nanoseconds. */
    private static String inUtc(String value, DataType type) {
        if (type.equals(DataType.TIMESTAMPTZ)) {
            return "CASE WHEN isfinite($) THEN make_timestamp(epoch_us($)) ELSE CAST($ AS TIMESTAMP) END"
                    .replace("$", "CAST(" + value + " AS TIMESTAMPTZ)");
        }
        return type.equals(DataType.arrayOf(DataType.TIMESTAMPTZ)) ? "CAST(" + value + " AS TIMESTAMPTZ[])" : value;
    }
}
