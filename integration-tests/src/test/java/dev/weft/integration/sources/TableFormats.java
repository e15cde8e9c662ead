package dev.weft.integration.sources;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Writes a {@link TestTable} as other programs would. */
final class TableFormats {
    private TableFormats() {}

    static List<String> records(TestTable table) {
        List<String> records = new ArrayList<>();
        for (List<String> row : table.values()) {
            ObjectNode record = JsonNodeFactory.instance.objectNode();
            for (int i = 0; i < row.size(); i++) {
                String name = table.names().get(i);
                String value = row.get(i);
                if (!value.equals(TestTable.NULL)) {
                    switch (table.types().get(i)) {
                        case "bigint", "double", "decimal" -> record.putPOJO(name, new BigDecimal(value));
                        case "boolean" -> record.put(name, Boolean.parseBoolean(value));
                        default -> record.put(name, value);
                    }
                }
            }
            records.add(record.toString());
        }
        return records;
    }

    static void workbook(TestTable table, Path file) throws IOException {
        try (OutputStream bytes = Files.newOutputStream(file);
                Workbook book = new Workbook(bytes, "test", "1.0")) {
            Worksheet sheet = book.newWorksheet("Sheet1");
            for (int column = 0; column < table.names().size(); column++) {
                sheet.value(0, column, table.names().get(column));
                for (int row = 1; row <= table.values().size(); row++) {
                    String value = table.values().get(row - 1).get(column);
                    if (!value.equals(TestTable.NULL)) {
                        cell(sheet, row, column, value, table.types().get(column));
                    }
                }
            }
        }
    }

    private static void cell(Worksheet sheet, int row, int column, String value, String type) {
        switch (type) {
            case "bigint", "double", "decimal" -> sheet.value(row, column, new BigDecimal(value));
            case "boolean" -> sheet.value(row, column, Boolean.valueOf(value));
            case "date" -> sheet.value(row, column, LocalDate.parse(value));
            default -> sheet.value(row, column, value);
        }
        if (type.equals("date") || type.equals("decimal")) {
            sheet.style(row, column)
                    .format(type.equals("date") ? "dd/mm/yy" : "#,##0.00")
                    .set();
        }
    }

    static void duckDb(String script) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = connection.createStatement()) {
            statement.execute(script);
        }
    }
}
