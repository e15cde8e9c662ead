package dev.weft.mediator.sql;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.SqlNames;
import java.util.Optional;
import java.util.regex.Pattern;

/** What a user gives a command that takes a query, or the name of a table or view for all of it. */
public final class QueryOrName {
    /** A first word with no dot in it, and then more. A table's name has its source and a dot before any space. */
    private static final Pattern SQL = Pattern.compile("\\(|--|/\\*|\\p{L}++[\\s(*\"'/]");

    private QueryOrName() {}

    /** The query that was typed, or all of a table or view that was named, to be "reviewed" or the like. */
    public static Statement.Query read(String typed, Catalog catalog, String purpose) {
        if (Statement.parse(sql(typed, catalog)) instanceof Statement.Query query) {
            return query;
        }
        throw invalidArgument("Only a query, a table or a view can be " + purpose + ".");
    }

    /** The same as text. */
    public static String sql(String typed, Catalog catalog) {
        String text = typed.strip();
        Optional<String> view = catalog.definedTable(text);
        if (view.isPresent()) {
            return "SELECT * FROM " + view.get();
        }
        return SQL.matcher(text).lookingAt() ? text : "SELECT * FROM " + SqlNames.table(catalog.resolveTable(text));
    }
}
