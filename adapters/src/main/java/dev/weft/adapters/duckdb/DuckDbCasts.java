package dev.weft.adapters.duckdb;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.sql.CastTemplates;

/** DuckDB's own casts read more spellings than PostgreSQL's, and print others. */
final class DuckDbCasts extends CastTemplates {
    private static final String NUMBER = "[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?";
    private static final String CLOCK = "[0-9]{1,2}:[0-9]{1,2}(:[0-9]{1,2}(\\.[0-9]+)?)?";
    private static final String ZONE = " ?(Z|UTC|[+-][0-9]{2}(:?[0-9]{2})?)";
    private static final String TIMESTAMP =
            "[0-9]{4}(-[0-9]{1,2}-|/[0-9]{1,2}/)[0-9]{1,2}([ T]" + CLOCK + "(" + ZONE + ")?)?";

    @Override
    protected String typeName(DataType type) {
        return DuckDbDialect.typeName(type);
    }

    @Override
    protected String realAsQuotient() {
        return "CAST(printf('%.6g', $1) AS DOUBLE)";
    }

    @Override
    protected String roundedQuotient() {
        return "round($1, coalesce(TRY_CAST(14 - floor(log10(abs($1) + 1e-300)) AS INTEGER), 0))";
    }

    @Override
    protected String converted(DataType from, DataType to, String cast) {
        boolean isFloat = from.kind() == Kind.DOUBLE || from.kind() == Kind.REAL;
        String value = isFloat && to.kind() == Kind.DECIMAL
                ? "printf('%." + (from.kind() == Kind.REAL ? 6 : 15) + "g', $1)"
                : "$1";
        return cast + "(" + value + " AS " + typeName(to) + ")";
    }

    @Override
    protected String printed(DataType from) {
        String plain = "CAST($1 AS VARCHAR)";
        return switch (from.kind()) {
            case TEXT, JSON -> "$1";
            case DECIMAL -> {
                String text =
                        from.precision() > from.scale() ? plain : "regexp_replace(" + plain + ", '^(-?)\\.', '\\10.')";
                yield from.trimmed() && from.scale() > 0 ? "rtrim(rtrim(" + text + ", '0'), '.')" : text;
            }
            case REAL -> approximate(plain, "1e6", "1e16");
            case DOUBLE -> approximate(plain, "1e15", "1e16");
            case TIMESTAMPTZ -> "(" + plain + " || '+00')";
            case INTERVAL ->
                "weft_print_interval(CAST(12 * year($1) + month($1) AS VARCHAR), CAST(day($1) AS VARCHAR),"
                        + " CAST(3600000000 * hour($1) + 60000000 * minute($1) + microsecond($1) AS VARCHAR))";
            case BYTES -> "('\\x' || lower(hex($1)))";
            case ARRAY -> {
                String element = from.elementType().kind() == Kind.BOOLEAN
                        ? "left(" + plain + ", 1)"
                        : printed(from.elementType());
                String quoted = "CASE WHEN regexp_matches($1, '(?i)^$|^null$|[\\s{},\"\\\\]')"
                        + " THEN '\"' || regexp_replace($1, '[\"\\\\]', '\\\\\\0', 'g') || '\"' ELSE coalesce($1, 'NULL') END";
                String elements = eachElement("$1", element);
                yield "('{' || array_to_string("
                        + (from.elementType().kind() == Kind.ARRAY ? elements : eachElement(elements, quoted))
                        + ", ',') || '}')";
            }
            default -> plain;
        };
    }

    /** PostgreSQL has no ".0", spells the special values out, and turns to an exponent sooner. */
    private static String approximate(String plain, String exponentFrom, String duckDbExponentFrom) {
        String digits = "replace(CAST(abs($1) AS VARCHAR), '.', '')";
        return "CASE WHEN isnan($1) THEN 'NaN' WHEN isinf($1) THEN replace(" + plain + ", 'inf', 'Infinity')"
                + " WHEN abs($1) >= " + exponentFrom + " AND abs($1) < " + duckDbExponentFrom
                + " THEN CASE WHEN $1 < 0 THEN '-' ELSE '' END"
                + " || rtrim(rtrim(regexp_replace(" + digits + ", '^.', '\\0.'), '0'), '.')"
                + " || printf('e+%02d', strpos(CAST(abs($1) AS VARCHAR), '.') - 2)"
                + " ELSE regexp_replace(" + plain + ", '\\.0$', '') END";
    }

    @Override
    protected String parsed(DataType to, String cast) {
        String plain = cast + "($1 AS " + typeName(to) + ")";
        return switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT -> guarded("[+-]?[0-9]+", plain, to, cast);
            case DECIMAL -> guarded(NUMBER, plain, to, cast);
            case REAL, DOUBLE ->
                "CASE WHEN regexp_full_match($1, '(?i)\\s*([+-]?inf(inity)?|nan)\\s*') OR (regexp_full_match($1, '\\s*"
                        + NUMBER + "\\s*') AND isfinite(TRY_CAST($1 AS " + typeName(to) + "))) THEN "
                        + plain + otherwise(to, cast);
            case BOOLEAN ->
                guarded(
                        "(?i:t|true|y|yes|on|1|f|false|n|no|off|0)",
                        "regexp_matches($1, '(?i)^\\s*(t|y|on|1)')",
                        to,
                        cast);
            case DATE, TIMESTAMP -> {
                String local = "regexp_replace(trim($1), '(:[0-9.]+)" + ZONE + "$', '\\1')";
                yield time(TIMESTAMP, plain.replace("$1", local), to, cast);
            }
            case TIMESTAMPTZ -> {
                // DuckDB takes what follows a space for a zone's name.
                String joined = "regexp_replace(trim($1), ' (Z|[+-][0-9:]+)$', '\\1')";
                yield time(TIMESTAMP, "CAST(" + cast + "(" + joined + " AS TIMESTAMPTZ) AS TIMESTAMP)", to, cast);
            }
            case TIME -> time(CLOCK, plain, to, cast);
            case INTERVAL -> "CASE" + inJava(to, cast);
            case JSON -> "CASE WHEN json_valid($1) THEN $1" + otherwise(to, cast);
            case BYTES -> "CASE WHEN starts_with($1, '\\x') THEN unhex($1[3:]) ELSE encode($1) END";
            case ARRAY ->
                eachElement(
                        cast + "(regexp_replace($1, '(?s)^\\s*\\{(.*)}\\s*$', '[\\1]') AS VARCHAR[])",
                        template(DataType.TEXT, to.elementType(), cast));
            default -> plain;
        };
    }

    private String guarded(String spelling, String conversion, DataType to, String cast) {
        return "CASE WHEN regexp_full_match($1, '\\s*(" + spelling + ")\\s*') THEN " + conversion + otherwise(to, cast);
    }

    /** DuckDB reads the usual spelling, which is quick, and Weft's own reader all others. */
    private String time(String spelling, String conversion, DataType to, String cast) {
        return "CASE WHEN regexp_full_match($1, '\\s*(" + spelling + ")\\s*') THEN " + conversion + inJava(to, cast);
    }

    private String inJava(DataType to, String cast) {
        String read = "weft_read_time($1, '" + to.kind() + "')";
        return " WHEN " + read + " IS NOT NULL THEN " + cast + "(" + read + " AS " + typeName(to) + ")"
                + otherwise(to, cast);
    }

    private String otherwise(DataType to, String cast) {
        return cast.equals("CAST")
                ? " WHEN $1 IS NOT NULL THEN error('''' || $1 || ''' " + notValid(to) + "') END"
                : " END";
    }

    @Override
    protected String eachElement(String array, String template) {
        return "list_transform(" + array + ", lambda element: " + template.replace("$1", "element") + ")";
    }
}
