package dev.weft.mediator.catalog;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.sql.Dialect;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Writes names for SQL text, in quotes only where they need them. */
public final class SqlNames {
    /** The words that are never a name unless quoted, or after a dot or AS. PostgreSQL's, but for {@code user}. */
    private static final Set<String> RESERVED =
            Set.of(("all and any array as asc between both case cast collate create "
                            + "cross current_date current_time current_timestamp desc distinct else end except false fetch for "
                            + "from full group having ilike in inner intersect into is isnull join lateral leading left like "
                            + "limit localtime localtimestamp natural not notnull null offset on or order outer right select "
                            + "similar some table tablesample then trailing true union using when where window with")
                    .split(" ", -1));

    private static final Pattern PLAIN = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_]*");

    private SqlNames() {}

    public static boolean isReserved(String word) {
        return RESERVED.contains(word.toLowerCase(Locale.ROOT));
    }

    public static String identifier(String name) {
        return PLAIN.matcher(name).matches() && !isReserved(name) ? name : Dialect.quote(name);
    }

    public static String table(TableName table) {
        return identifier(table.source()) + (table.schema().isEmpty() ? "" : "." + identifier(table.schema())) + "."
                + identifier(table.table());
    }
}
