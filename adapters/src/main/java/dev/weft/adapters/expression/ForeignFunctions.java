package dev.weft.adapters.expression;

import java.util.Optional;

/** The common functions of other databases that PostgreSQL says another way. */
final class ForeignFunctions {
    private ForeignFunctions() {}

    /** What to write instead. */
    static Optional<String> equivalent(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "ifnull", "nvl" -> "coalesce(a, b)";
                    case "if", "iif" -> "CASE WHEN condition THEN a ELSE b END";
                    case "year", "quarter", "month", "day", "hour", "minute" -> "extract(" + name + " FROM moment)";
                    case "datediff", "date_diff" -> "later - earlier, which for two dates gives the days";
                    case "dateadd", "date_add" -> "moment + INTERVAL '1 day'";
                    case "date_format", "strftime" -> "to_char(moment, 'YYYY-MM-DD')";
                    case "getdate", "curdate" -> "now() or current_date";
                    case "group_concat", "listagg" -> "string_agg(text, ', ')";
                    case "len" -> "length(text)";
                    case "instr", "charindex", "locate" -> "position(part IN text)";
                    default -> null;
                });
    }
}
