package dev.weft.cli.demo;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A generated table, with no keys declared.
 *
 * @param rows values of {@code Integer}, {@code BigDecimal}, {@code LocalDate} or {@code String}, one class a column
 */
public record SampleTable(String name, List<String> columns, List<List<Object>> rows) {
    /** Writes the table as a file of its name in the folder. */
    public void writeCsv(Path folder) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(folder.resolve(name + ".csv"))) {
            csv.writeRecord(columns);
            rows.forEach(
                    row -> csv.writeRecord(row.stream().map(Object::toString).toList()));
        }
    }

    /** Creates and fills the table in SQLite or PostgreSQL. */
    public void load(Connection database) throws SQLException {
        String definitions = IntStream.range(0, columns.size())
                .mapToObj(at -> columns.get(at) + " " + sqlType(rows.get(0).get(at)))
                .collect(Collectors.joining(", "));
        try (Statement create = database.createStatement()) {
            create.execute("CREATE TABLE " + name + " (" + definitions + ")");
        }
        String places = String.join(", ", Collections.nCopies(columns.size(), "?"));
        try (PreparedStatement insert = database.prepareStatement("INSERT INTO " + name + " VALUES (" + places + ")")) {
            for (List<Object> row : rows) {
                for (int at = 0; at < row.size(); at++) {
                    insert.setObject(at + 1, row.get(at));
                }
                insert.addBatch();
            }
            insert.executeBatch();
        }
    }

    private static String sqlType(Object value) {
        if (value instanceof Integer) {
            return "integer";
        }
        if (value instanceof BigDecimal number) {
            return "decimal(10," + number.scale() + ")";
        }
        return value instanceof LocalDate ? "date" : "text";
    }
}
