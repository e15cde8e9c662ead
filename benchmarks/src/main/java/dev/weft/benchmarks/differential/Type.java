package dev.weft.benchmarks.differential;

import java.util.List;
import java.util.Locale;

/**
 * The types of generated expressions, each with its constants and its forms, in which {@code {type}} is an operand.
 *
 * <p>Doubles are multiples of powers of two, so their sums do not depend on the order of the rows. What need agree only
 * to 12 digits is {@link #INEXACT}, and is never grouped or sorted.
 */
enum Type {
    INT("bigint", "0; 1; 2; 3; 7; (-1); 40; 3000000000", """
            ({int} + {int}); ({int} - {int}); ({int} * 3); ({int} / 2); ({int} % 7); (- {int}); abs({int})
            ({int} / nullif({int}, 0)); ({int} % nullif({int}, 0)); length({text}); strpos({text}, {text})
            {decimal}::bigint; {double}::bigint; {bool}::int; ({date} - {date}); extract(year FROM {date})::int
            extract(dow FROM {date})::int; extract(hour FROM {time})::int; extract(week FROM {time})::int
            cardinality({array}); ({array})[1]; ascii({text}); {int}::text::bigint"""),
    DECIMAL("numeric", "0.0; 1.5; 2.00; (-0.25); 10.10; 0.001", """
            ({decimal} + {decimal}); ({decimal} - {int}); ({decimal} * 1.5); ({decimal} * 2); abs({decimal})
            round({decimal}, 1); trunc({decimal}, 0); floor({decimal}::numeric); ceil({decimal}::numeric)
            {int}::numeric; {decimal}::numeric(24,1); ({decimal} % 3); coalesce({decimal}, {int})"""),
    DOUBLE("float8", "0::float8; 1.5::float8; 2::float8; (-0.25)::float8", """
            ({double} + {double}); ({double} - ({int} % 100)); ({double} * 2); abs({double}); floor({double})
            round({double}); ({int} % 1000)::float8; ({double}::float8 / 4)"""),
    TEXT("text", "'a'; 'A'; 'b'; ''; 'é'; 'Zoe'; 'a '; '😀'; 'ｚ'; 'it''s'; 'red'; 'RED'; 'a\\b'; '10'", """
            ({text} || {text}); upper({text}); lower({text}); btrim({text}); substr({text}, 2); left({text}, 1)
            substr({text}, ({int} % 4)::int, 2); right({text}, ({int} % 3)::int); replace({text}, 'a', {text})
            concat({text}, {int}); concat_ws('-', {text}, {text}); reverse({text}); lpad({text}, 3, '*')
            split_part({text}, ' ', 1); {int}::text; {date}::text; {bool}::text; {text}::varchar(2); md5({text})
            {decimal}::numeric(24,2)::text; to_char({time}, 'YYYY-MM-DD HH24'); array_to_string({array}, ',')"""),
    BOOL("boolean", "TRUE; FALSE", """
            ({bool} AND {bool}); ({bool} OR {bool}); ({bool} OR {bool}); (NOT {bool}); ({bool} IS NOT TRUE)
            (({bool} AND {bool}) OR ({bool} AND {bool})); ({bool} IS FALSE); ({text} LIKE 'a%'); ({text} LIKE '_')
            ({text} NOT LIKE '%e%'); ({text} ILIKE '%É%'); ({text} ILIKE 'r_d'); ({text} ~ '^[a-z]')
            starts_with({text}, {text}); ({int} = ANY ({array})); ({int} <> ALL ({array})); ({int} < {decimal})
            ({int} = {decimal}); ({double} >= {decimal}); ({double} = {int}); ({date} <= {time}); ({date} = {time})"""),
    DATE("date", "DATE '2024-03-31'; DATE '2024-02-29'; DATE '2023-10-29'; DATE '1969-12-31'", """
            ({date} + 1); ({date} - ({int} % 40)::int); {time}::date; date_trunc('month', {date})::date"""),
    TIME("timestamp", "TIMESTAMP '2024-03-31 02:30:00'; TIMESTAMP '2023-10-29 02:30:00'; TIMESTAMP '2024-02-29'", """
            ({time} + INTERVAL '1 hour'); ({time} - INTERVAL '1 month'); ({date} + INTERVAL '1 day')
            date_trunc('day', {time}); date_trunc('week', {time}); {date}::timestamp; {time}::timestamptz"""),
    ARRAY("bigint[]", "ARRAY[1, 2]::bigint[]; ARRAY[3, NULL]::bigint[]; '{}'::bigint[]", """
            ARRAY[{int}, {int}]::bigint[]; ({array} || {array}); array_append({array}, {int}::bigint)"""),
    INEXACT("float8", "0.5", """
            ({decimal} / 3.0); ({int} / nullif({decimal}, 0)); sqrt(abs({double})); ({double} * {decimal})
            ln(abs({int}) + 2); power({double}, 2)""");

    /** The exact types, each as often as it should be chosen. */
    static final List<Type> EXACT =
            List.of(INT, INT, INT, INT, INT, TEXT, TEXT, TEXT, TEXT, DECIMAL, DECIMAL, DOUBLE, BOOL, DATE, TIME);

    private final String sql;
    private final String constants;
    private final String forms;

    Type(String sql, String constants, String forms) {
        this.sql = sql;
        this.constants = constants;
        this.forms = forms;
    }

    static Type named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT));
    }

    String nothing() {
        return "NULL::" + sql;
    }

    String constant(Dice dice) {
        return dice.percent(4)
                ? nothing()
                : dice.of(constants.split("; ")) + (this == TEXT && dice.percent(20) ? "::text" : "");
    }

    String form(Dice dice) {
        return dice.of(forms.split("; |\n"));
    }
}
