package dev.weft.adapters.duckdb;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** What a Parquet file says of itself, in DuckDB's terms. */
public record ParquetFooter(List<Node> columns, long rows) {
    /**
     * A column, or a field of one.
     *
     * @param type DuckDB's name, which for a struct is only {@code STRUCT} and for any list {@code LIST}
     * @param children a struct's fields, or a list's one element
     */
    public record Node(String name, String type, List<Node> children) {}

    /** Fails with {@code ENGINE_FAILED} or {@code BAD_VALUE} if the file is no Parquet. */
    public static ParquetFooter of(DuckDbEngine engine, Path file) {
        String from = " FROM " + ParquetSql.read(List.of(file));
        try (Connection connection = engine.connect();
                Statement statement = connection.createStatement()) {
            List<Node> columns = new ArrayList<>();
            try (ResultSet described = statement.executeQuery("DESCRIBE" + from)) {
                while (described.next()) {
                    columns.add(node(described.getString(1), described.getString(2)));
                }
            }
            try (ResultSet count = statement.executeQuery("SELECT count(*)" + from)) {
                count.next();
                return new ParquetFooter(columns, count.getLong(1));
            }
        } catch (SQLException e) {
            throw EngineFailures.translate(e);
        }
    }

    /** Takes apart a type such as {@code STRUCT("a b" INTEGER, c DATE[])[]}. */
    private static Node node(String name, String type) {
        if (type.endsWith("]")) {
            return new Node(name, "LIST", List.of(node("", type.substring(0, type.lastIndexOf('[')))));
        }
        if (!type.startsWith("STRUCT(")) {
            return new Node(name, type, List.of());
        }
        List<Node> fields = new ArrayList<>();
        for (int at = type.indexOf('(') + 1; at < type.length() - 1; ) {
            int nameEnd = end(type, at, ' ');
            int typeEnd = end(type, nameEnd, ',');
            String field = type.substring(at, nameEnd);
            fields.add(node(
                    field.startsWith("\"")
                            ? field.substring(1, field.length() - 1).replace("\"\"", "\"")
                            : field,
                    type.substring(nameEnd, typeEnd).strip()));
            at = typeEnd + ", ".length();
        }
        return new Node(name, "STRUCT", fields);
    }

    /** The next such character outside quotes and parentheses, or else the closing parenthesis. */
    private static int end(String type, int from, char wanted) {
        boolean quoted = false;
        int depth = 0;
        for (int at = from; at < type.length() - 1; at++) {
            char character = type.charAt(at);
            quoted ^= character == '"';
            if (!quoted && depth == 0 && character == wanted) {
                return at;
            }
            if (!quoted) {
                depth += character == '(' ? 1 : character == ')' ? -1 : 0;
            }
        }
        return type.length() - 1;
    }
}
