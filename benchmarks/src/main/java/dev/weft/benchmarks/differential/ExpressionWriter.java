package dev.weft.benchmarks.differential;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes typed expressions. {@code depth} is how many levels of operators may follow. */
final class ExpressionWriter {
    private static final Pattern OPERAND = Pattern.compile("\\{([a-z]+)}");

    private final Dice dice;
    private final QueryWriter queries;

    ExpressionWriter(Dice dice, QueryWriter queries) {
        this.dice = dice;
        this.queries = queries;
    }

    String leaf(Type type, Scope scope) {
        List<String> columns = scope.of(type);
        return columns.isEmpty() ? type.constant(dice) : dice.of(columns);
    }

    String any(Type type, Scope scope, int depth) {
        if (type == Type.INEXACT) {
            return fill(type.form(dice), type, scope, 0);
        }
        if (depth <= 0 || dice.percent(45)) {
            return leaf(type, scope);
        }
        String form = dice.percent(75)
                ? type.form(dice)
                : dice.of(
                        "coalesce({same}, {same})",
                        "nullif({same}, {same})",
                        "CASE WHEN {bool} THEN {same} ELSE {same} END",
                        "CASE WHEN {bool} THEN {same} END",
                        "greatest({same}, {same})",
                        "least({same}, {same})");
        return Shrinkable.or(fill(form, type, scope, depth - 1), leaf(type, scope));
    }

    /** An expression for a select list, which may be a sub-query. */
    String item(Type type, Scope scope) {
        return type != Type.INEXACT && queries.mayNest() && dice.percent(9)
                ? Shrinkable.or(
                        type == Type.BOOL ? subQueryTest(scope) : queries.scalar(type, scope), leaf(type, scope))
                : any(type, scope, 2);
    }

    private String fill(String form, Type same, Scope scope, int depth) {
        return OPERAND.matcher(form).replaceAll(operand -> {
            Type type = operand.group(1).equals("same") ? same : Type.named(operand.group(1));
            return Matcher.quoteReplacement(
                    type == Type.BOOL
                            ? test(scope, depth)
                            : operand.start() > form.indexOf('{') && dice.percent(30)
                                    ? type.constant(dice)
                                    : any(type, scope, depth));
        });
    }

    /** A condition, which has a sub-query with the given chance. */
    String condition(Scope scope, int subQueryPercent) {
        if (!queries.mayNest() || !dice.percent(subQueryPercent)) {
            return test(scope, 2);
        }
        String test = subQueryTest(scope);
        return dice.percent(70)
                ? test
                : Shrinkable.or("(" + test + dice.of(" OR ", " AND ") + test(scope, 1) + ")", test);
    }

    String test(Scope scope, int depth) {
        if (depth > 0 && dice.percent(35)) {
            return Shrinkable.or(fill(Type.BOOL.form(dice), Type.BOOL, scope, depth - 1), "TRUE");
        }
        Type type =
                scope.columns().isEmpty() ? Type.INT : dice.of(scope.columns()).type();
        String tested = any(type, scope, depth);
        String test = switch (dice.below(10)) {
            case 0 -> dice.of(" IS NULL", " IS NOT NULL", " IS NOT NULL");
            case 1 ->
                dice.of(" IN (", " NOT IN (") + String.join(", ", dice.several(1, 4, () -> type.constant(dice))) + ")";
            case 2 -> dice.of(" BETWEEN ", " NOT BETWEEN ") + type.constant(dice) + " AND " + leaf(type, scope);
            case 3 -> dice.of(" IS DISTINCT FROM ", " IS NOT DISTINCT FROM ") + any(type, scope, depth - 1);
            case 4, 5 -> comparison() + any(type, scope, depth - 1);
            default -> comparison() + type.constant(dice);
        };
        return Shrinkable.or("(" + tested + test + ")", "TRUE");
    }

    String comparison() {
        return dice.of(" = ", " <> ", " <> ", " < ", " <= ", " > ", " >= ");
    }

    private String subQueryTest(Scope scope) {
        Type type = dice.of(Type.EXACT);
        String tested = any(type, scope, 1);
        return "("
                + switch (dice.below(8)) {
                    case 0, 1, 2 -> dice.of("EXISTS ", "NOT EXISTS ") + queries.column(type, scope, 92);
                    case 3, 4 -> tested + dice.of(" IN ", " IN ", " NOT IN ") + queries.column(type, scope, 35);
                    case 5 -> tested + comparison() + dice.of("ANY ", "ALL ") + queries.column(type, scope, 50);
                    default -> tested + comparison() + queries.scalar(type, scope);
                }
                + ")";
    }

    String aggregate(Type type, Scope scope) {
        if (dice.percent(7) && (type == Type.TEXT || type == Type.ARRAY) && scope.rows() < 500) {
            String value = type == Type.TEXT ? leaf(type, scope) : leaf(Type.INT, scope) + "::bigint";
            return (type == Type.TEXT ? "string_agg(" + value + ", ','" : "array_agg(" + value) + " ORDER BY (" + value
                    + ")" + direction() + ")";
        }
        String call = call(type, scope);
        return (dice.percent(10) && !call.contains("*)") ? call.replaceFirst("\\(", "(DISTINCT ") : call)
                + filter(scope);
    }

    private String filter(Scope scope) {
        return dice.percent(15) ? Shrinkable.optional(" FILTER (WHERE " + test(scope, 1) + ")") : "";
    }

    private String call(Type type, Scope scope) {
        String extreme = dice.of("min({same})", "max({same})");
        String form = switch (type) {
            case INT -> dice.of("count(*)", "count(*)", "count({text})", "count({int})", extreme);
            case DECIMAL -> dice.of("sum({decimal})", "sum({int})", extreme);
            case DOUBLE -> dice.of("sum({double})", extreme);
            case BOOL -> dice.of("bool_and({bool})", "bool_or({bool})");
            case INEXACT -> dice.of("avg({int})", "avg({decimal})", "avg({double})", "avg({int} % 50)");
            default -> extreme;
        };
        return fill(form, type, scope, 1);
    }

    /** Only one window of a select may tell equal rows apart, or their pairing would be open. */
    String window(Type type, Scope scope, boolean byRow) {
        String partition = dice.percent(70) ? Shrinkable.optional("PARTITION BY " + sortable(scope) + " ") : "";
        String order = "ORDER BY " + sortable(scope) + direction();
        if (!byRow) {
            String over = " OVER (" + partition + (dice.percent(60) ? order : "") + ")";
            if (type == Type.INT && dice.percent(40)) {
                return dice.of("rank()", "dense_rank()") + over;
            }
            if (scope.rows() < 500 && dice.percent(30)) {
                over = " OVER (" + partition + "ORDER BY " + leaf(Type.INT, scope) + "::bigint" + direction()
                        + frame("RANGE") + ")";
            }
            return call(type, scope) + filter(scope) + over;
        }
        String over = " OVER (" + partition + order + ", " + String.join(", ", scope.identity());
        if (type == Type.INT && dice.percent(40)) {
            return dice.of("row_number()", "ntile(3)") + over + ")";
        }
        String value = any(type, scope, 1);
        return switch (type == Type.INEXACT ? 2 : dice.below(4)) {
            case 0 -> dice.of("lag(", "lead(") + value + dice.of(")", ", 2)") + over + ")";
            case 1 -> dice.of("first_value(", "last_value(") + value + ")" + over + frame("ROWS") + ")";
            default -> call(type, scope) + over + frame("ROWS") + ")";
        };
    }

    private String sortable(Scope scope) {
        return any(dice.of(scope.columns()).type(), scope, 1);
    }

    private String frame(String unit) {
        return " " + unit + " BETWEEN "
                + dice.of(
                        "2 PRECEDING AND CURRENT ROW",
                        "1 PRECEDING AND 1 FOLLOWING",
                        "UNBOUNDED PRECEDING AND 1 PRECEDING",
                        "1 FOLLOWING AND 3 FOLLOWING",
                        "2 PRECEDING AND 2 FOLLOWING EXCLUDE CURRENT ROW");
    }

    String direction() {
        return dice.of("", "", " DESC", " NULLS FIRST", " DESC NULLS LAST");
    }
}
