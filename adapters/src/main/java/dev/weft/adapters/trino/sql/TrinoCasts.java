package dev.weft.adapters.trino.sql;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.DataType.Kind;
import dev.weft.adapters.sql.CastTemplates;

/** Trino's conversions, most of which call {@link Routines}. */
final class TrinoCasts extends CastTemplates {
    @Override
    protected String typeName(DataType type) {
        return TrinoSql.typeName(type);
    }

    @Override
    protected String realAsQuotient() {
        return "CAST(weft_digits($1, 6) AS double)";
    }

    @Override
    protected String roundedQuotient() {
        return "weft_quotient($1)";
    }

    @Override
    protected String converted(DataType from, DataType to, String cast) {
        String as = " AS " + typeName(to) + ")";
        boolean isFloat = from.kind() == Kind.DOUBLE || from.kind() == Kind.REAL;
        if (from.isTemporal() && to.kind() == Kind.TIME) {
            // Trino's own cast is a second off for a time before 1970 that has a fraction.
            return "CAST(substr(CAST(CAST($1 AS timestamp(6)) AS varchar), -15)" + as;
        } else if (isFloat && to.kind() == Kind.DECIMAL) {
            return cast + "(weft_digits($1, " + (from.kind() == Kind.REAL ? 6 : 15) + ")" + as;
        } else if (isFloat && to.isInteger()) {
            return cast + "(weft_round_even($1)" + as;
        } else if (from.kind() == Kind.DOUBLE && to.kind() == Kind.REAL) {
            return "CASE WHEN is_finite(CAST($1 AS real)) OR NOT is_finite($1) THEN CAST($1 AS real)"
                    + otherwise("CAST($1 AS varchar)", to, cast);
        }
        return cast + "($1" + as;
    }

    @Override
    protected String printed(DataType from) {
        String plain = "CAST($1 AS varchar)";
        return switch (from.kind()) {
            case TEXT, JSON -> "$1";
            case DECIMAL -> from.trimmed() && from.scale() > 0 ? withoutZeros(plain) : plain;
            case REAL -> "weft_print_float(nullif(format('%s', $1), 'null'), 6)";
            case DOUBLE -> "weft_print_float(nullif(format('%s', $1), 'null'), 15)";
            case TIME, TIMESTAMP -> withoutZeros("CAST(CAST($1 AS " + typeName(from) + ") AS varchar)");
            case TIMESTAMPTZ -> "(" + printed(DataType.TIMESTAMP) + " || '+00')";
            case BYTES -> "('\\x' || lower(to_hex($1)))";
            case ARRAY -> {
                Kind kind = from.elementType().kind();
                String elements = eachElement(
                        "$1", kind == Kind.BOOLEAN ? "substr(" + plain + ", 1, 1)" : printed(from.elementType()));
                yield "('{' || array_join("
                        + (kind == Kind.ARRAY ? elements : eachElement(elements, "weft_print_element($1)"))
                        + ", ',') || '}')";
            }
            default -> plain;
        };
    }

    private static String withoutZeros(String text) {
        return "rtrim(rtrim(" + text + ", '0'), '.')";
    }

    @Override
    protected String parsed(DataType to, String cast) {
        String as = " AS " + typeName(to) + ")";
        String read = switch (to.kind()) {
            case SMALLINT, INTEGER, BIGINT -> "TRY_CAST(weft_integer_text($1)" + as;
            case DECIMAL -> "TRY_CAST(weft_number_text($1)" + as;
            case DOUBLE -> "weft_read_double($1)";
            case REAL -> "weft_read_real($1)";
            case BOOLEAN -> "weft_read_boolean($1)";
            case DATE -> "CAST(weft_read_timestamp($1, FALSE) AS date)";
            case TIMESTAMP -> "weft_read_timestamp($1, FALSE)";
            case TIMESTAMPTZ -> "weft_read_timestamp($1, TRUE)";
            case TIME -> "weft_read_clock($1)";
            default -> throw TrinoSql.lacks("cast from text to " + to + " that reads the same spellings");
        };
        return cast.equals("CAST") ? "coalesce(" + read + ", CASE" + otherwise("$1", to, cast) + ")" : read;
    }

    private String otherwise(String shown, DataType to, String cast) {
        return cast.equals("CAST")
                ? " WHEN $1 IS NOT NULL THEN CAST(fail('''' || " + shown + " || ''' " + notValid(to) + "') AS "
                        + typeName(to) + ") END"
                : " END";
    }

    @Override
    protected String eachElement(String array, String template) {
        return "transform(" + array + ", element -> " + template.replace("$1", "element") + ")";
    }
}
