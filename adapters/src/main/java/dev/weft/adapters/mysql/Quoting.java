package dev.weft.adapters.mysql;

import com.google.common.base.CharMatcher;
import dev.weft.adapters.sql.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Names and constants in the server's SQL. None holds a backslash, whose meaning depends on a setting. */
final class Quoting {
    private static final CharMatcher UNQUOTABLE = CharMatcher.is('\\').or(CharMatcher.javaIsoControl());

    private Quoting() {}

    static String name(String name) {
        return "`" + name.replace("`", "``") + "`";
    }

    /** Text that takes the collation of the column that it meets. */
    static String text(String text) {
        return UNQUOTABLE.matchesAnyOf(text)
                ? "_utf8mb4 " + bytes(text.getBytes(StandardCharsets.UTF_8))
                : Dialect.quoteText(text);
    }

    /** Text as its bytes in UTF-8. */
    static String exactText(String text) {
        return "_binary " + (UNQUOTABLE.matchesAnyOf(text) ? bytes(text.getBytes(StandardCharsets.UTF_8)) : text(text));
    }

    /** An expression's text as its bytes in UTF-8. With {@code USING binary}, MariaDB would sort by too few of them. */
    static String exact(String expression) {
        return "CAST(CONVERT(" + expression + " USING utf8mb4) AS BINARY)";
    }

    static String bytes(byte[] bytes) {
        return "x'" + HexFormat.of().formatHex(bytes) + "'";
    }
}
