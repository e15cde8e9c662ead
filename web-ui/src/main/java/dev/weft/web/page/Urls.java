package dev.weft.web.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.List;
import java.util.StringJoiner;

/** Where the pages are. Names go into the query, where any text is safe. */
public final class Urls {
    private Urls() {}

    /** A path with names and values in turn. A list gives its name once for each element. */
    public static String of(String path, Object... parameters) {
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        for (int at = 0; at < parameters.length; at += 2) {
            for (Object value : parameters[at + 1] instanceof List<?> list ? list : List.of(parameters[at + 1])) {
                query.add(parameters[at] + "=" + URLEncoder.encode(value.toString(), UTF_8));
            }
        }
        return path + query;
    }

    /** A value that is left out if it is empty. */
    public static List<String> ifGiven(String value) {
        return value.isEmpty() ? List.of() : List.of(value);
    }

    public static String table(String name) {
        return of("/table", "name", name);
    }

    public static String graph(String table) {
        return of("/graph", "table", table);
    }

    public static String paths(List<String> columns) {
        return of("/paths", "column", columns);
    }

    /** The editor with a statement in it. */
    public static String sql(String statement) {
        return of("/sql", "q", statement);
    }

    /** The review of SQL, or of a table or view by name. */
    public static String review(String query) {
        return of("/review", "query", query);
    }

    public static String match(String name) {
        return of("/match", "name", name);
    }

    public static String rules(String table) {
        return of("/rules", "table", table);
    }

    public static String job(String id) {
        return of("/job", "id", id);
    }
}
