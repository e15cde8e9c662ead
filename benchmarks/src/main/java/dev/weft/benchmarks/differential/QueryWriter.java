package dev.weft.benchmarks.differential;

import dev.weft.benchmarks.differential.FromWriter.From;
import dev.weft.benchmarks.differential.Scope.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes one query, whose answer SQL fixes: whatever picks rows by their order has a total order. */
final class QueryWriter {
    private static final int MOST_NESTED = 4;
    private static final double MOST_COMPARISONS = 100_000;

    private final Dice dice;
    private final ExpressionWriter expressions;
    private final FromWriter joins;
    private int nestedQueries;
    private int level;

    record Query(String sql, double rows) {}

    record Statement(Shrinkable draft, boolean ordered) {}

    private QueryWriter(Dice dice, List<Table> tables) {
        this.dice = dice;
        this.expressions = new ExpressionWriter(dice, this);
        this.joins = new FromWriter(dice, this, expressions, tables);
    }

    static Statement generate(Dice dice, List<Table> tables) {
        QueryWriter queries = new QueryWriter(dice, tables);
        return dice.percent(25) ? queries.report(tables) : queries.statement();
    }

    /** A join on texts so long that, as keys, they fill several batches. */
    static Statement onLongKeys(Dice dice, List<Table> tables) {
        List<Store> stores = tables.stream().map(Table::store).distinct().toList();
        Store giver = dice.of(stores);
        Store taker = giver == Store.PG1 ? Store.PG2 : dice.of(List.of(Store.PG1, Store.PG1, Store.MONGO, Store.LITE));
        return new Statement(
                new Shrinkable(
                        "SELECT a.id, b.id FROM " + giver.source() + ".quotes a" + dice.of(" JOIN ", " LEFT JOIN ")
                                + taker.source() + ".notes b ON a.body = b.body WHERE a.id <> " + dice.below(20)),
                false);
    }

    private Statement statement() {
        String with = dice.percent(12) ? Shrinkable.optional(joins.with()) : "";
        boolean ordered = dice.percent(30);
        List<Type> types = dice.several(
                1,
                4,
                () -> !ordered && dice.percent(8) ? Type.INEXACT : dice.percent(3) ? Type.ARRAY : dice.of(Type.EXACT));
        String body = body(types, Scope.NONE).sql();
        return new Statement(new Shrinkable(with + body + (ordered ? order(types) + limit() : "")), ordered);
    }

    /** A query of the shapes for which stores aggregate early, or send only their first rows. */
    private Statement report(List<Table> tables) {
        From star = joins.star(dice.of(List.of(2, 2, 2, 3, 3, 4)), tables);
        Scope all = star.scope();
        String where = dice.percent(35) ? Shrinkable.optional(" WHERE " + expressions.condition(all, 25)) : "";
        String fact = all.identity().get(0).replace(".id", ".");
        Scope facts = new Scope(
                all.columns().stream()
                        .filter(column -> column.sql().startsWith(fact))
                        .toList(),
                List.of(),
                all.rows());
        From from = new From(" FROM " + star.sql() + where, all);
        if (dice.percent(30)) {
            List<Type> types = dice.several(1, 3, () -> dice.of(Type.EXACT));
            String first = "SELECT " + items(types, type -> expressions.any(type, facts, 1)) + from.sql();
            String second = dice.percent(50)
                    ? Shrinkable.optional(
                            " UNION ALL (" + nested(types, Scope.NONE).sql() + ")")
                    : "";
            return new Statement(new Shrinkable(first + second + order(types) + limit()), true);
        }
        List<Type> types = dice.several(1, 4, () -> dice.percent(15) ? Type.INEXACT : dice.of(Type.EXACT));
        return new Statement(
                new Shrinkable(
                        (dice.percent(70) ? grouped(types, from, facts) : total(types, new From(from.sql(), facts)))
                                .sql()),
                false);
    }

    boolean mayNest() {
        return nestedQueries < MOST_NESTED && level < 2;
    }

    private <T> T inside(Supplier<T> query) {
        nestedQueries++;
        level++;
        T written = query.get();
        level--;
        return written;
    }

    Query nested(List<Type> types, Scope outer) {
        return inside(() -> {
            Query body = body(types, outer);
            return dice.percent(15)
                    ? new Query(body.sql() + Shrinkable.optional(order(types) + limit()), body.rows())
                    : body;
        });
    }

    private Query body(List<Type> types, Scope outer) {
        if (types.contains(Type.INEXACT) || !mayNest() || !dice.percent(14)) {
            return select(types, source(outer));
        }
        Query left = nested(types, outer);
        Query right = nested(types, outer);
        String operator = dice.of(
                "UNION ALL", "UNION ALL", "UNION ALL", "UNION", "INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL");
        return new Query(
                "(" + left.sql() + ")" + Shrinkable.optional(" " + operator + " (" + right.sql() + ")"),
                left.rows() + right.rows());
    }

    /** {@code FROM} and {@code WHERE}. */
    private From source(Scope outer) {
        int count = dice.of(level == 0 ? List.of(1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 4, 5) : List.of(1, 1, 1, 2));
        From from = joins.from(count, Table.LARGE);
        String where = dice.percent(60)
                ? Shrinkable.optional(" WHERE "
                        + expressions.condition(
                                from.scope().with(outer, from.scope().rows()), 40))
                : "";
        return new From(" FROM " + from.sql() + where, from.scope());
    }

    /** {@code FROM} and a {@code WHERE} that uses the outer query. */
    private From correlated(Scope outer) {
        boolean byKey = dice.percent(60);
        From from = byKey
                ? joins.table(Table.LARGE)
                : joins.from(dice.percent(80) ? 1 : 2, MOST_COMPARISONS / outer.rows() / 4);
        Scope inner = from.scope();
        Scope both = inner.with(outer, outer.rows() * (byKey ? 2 : inner.rows()));
        Type type = dice.of(Type.EXACT);
        String tie = byKey
                ? joins.keyEquality(outer, inner)
                : dice.percent(60)
                        ? joins.equality(outer, inner)
                        : expressions.leaf(type, inner) + expressions.comparison() + expressions.leaf(type, outer);
        Scope tested = dice.percent(40) ? both : inner.with(Scope.NONE, both.rows());
        return new From(
                " FROM " + from.sql() + " WHERE " + Shrinkable.or(tie, "TRUE")
                        + (dice.percent(45) ? Shrinkable.optional(" AND " + expressions.condition(tested, 20)) : ""),
                inner.with(Scope.NONE, both.rows()));
    }

    /** A sub-query of one column. */
    String column(Type type, Scope outer, int correlatedPercent) {
        List<Type> types = List.of(type);
        return "("
                + (dice.percent(correlatedPercent)
                        ? inside(() -> dice.percent(75)
                                ? plain(types, correlated(outer), "").sql()
                                : select(types, correlated(outer)).sql())
                        : nested(types, Scope.NONE).sql())
                + ")";
    }

    String scalar(Type type, Scope outer) {
        return "("
                + inside(() -> {
                    if (dice.percent(15)) {
                        From table = joins.table(Table.LARGE);
                        return "SELECT " + expressions.any(type, table.scope(), 1) + " FROM " + table.sql() + " WHERE "
                                + table.scope().identity().get(0) + " = " + expressions.any(Type.INT, outer, 1);
                    }
                    From from = dice.percent(75) ? correlated(outer) : source(Scope.NONE);
                    List<Type> types = List.of(type);
                    return dice.percent(80)
                            ? total(types, from).sql()
                            : plain(types, from, "").sql() + order(types) + " LIMIT 1";
                })
                + ")";
    }

    /** A sub-query that gives a few rows for each outer one. */
    String fewRows(List<Type> types, Scope outer) {
        return inside(() -> dice.percent(40)
                ? total(types, correlated(outer)).sql()
                : select(types, correlated(outer)).sql() + order(types) + " LIMIT " + dice.between(1, 3));
    }

    private Query select(List<Type> types, From from) {
        boolean exact = !types.contains(Type.INEXACT);
        return switch (dice.below(20)) {
            case 0, 1, 2, 3, 4 -> grouped(types, from, from.scope());
            case 5, 6 -> total(types, from);
            case 7, 8 -> windowed(types, from);
            case 9, 10 -> plain(types, from, exact ? Shrinkable.optional("DISTINCT ") : "");
            case 11 -> exact ? distinctOn(types, from) : total(types, from);
            default -> plain(types, from, "");
        };
    }

    private Query plain(List<Type> types, From from, String quantifier) {
        Scope scope = from.scope();
        return new Query(
                "SELECT " + quantifier + items(types, type -> expressions.item(type, scope)) + from.sql(),
                scope.rows());
    }

    private Query distinctOn(List<Type> types, From from) {
        Scope scope = from.scope();
        String key = dice.of(scope.columns()).sql();
        String sql =
                "SELECT DISTINCT ON (" + key + ") " + items(types, type -> expressions.any(type, scope, 1)) + from.sql()
                        + " ORDER BY " + key + expressions.direction() + ", " + String.join(", ", scope.identity());
        return new Query("SELECT * FROM (" + sql + ") " + dice.alias(), scope.rows());
    }

    private Query windowed(List<Type> types, From from) {
        Scope scope = from.scope();
        List<String> items = new ArrayList<>();
        for (Type type : types) {
            items.add(
                    items.size() == types.size() - 1
                            ? expressions.window(type, scope, dice.percent(60))
                            : dice.percent(25)
                                    ? expressions.window(type, scope, false)
                                    : expressions.any(type, scope, 1));
        }
        return new Query("SELECT " + items(types, unused -> items.remove(0)) + from.sql(), scope.rows());
    }

    private Query total(List<Type> types, From from) {
        return new Query(
                "SELECT " + items(types, type -> expressions.aggregate(type, from.scope())) + from.sql()
                        + " GROUP BY ()".repeat(dice.percent(3) ? 1 : 0),
                1);
    }

    private Query grouped(List<Type> types, From from, Scope measures) {
        Scope scope = from.scope();
        boolean sets = dice.percent(18);
        List<Column> keys = dice.several(1, 2, () -> {
            Column column = dice.of(scope.columns());
            List<Column> coarse = scope.columns().stream()
                    .filter(each -> each.sql().matches(".*\\.[gtb]"))
                    .toList();
            return !coarse.isEmpty() && dice.percent(55) ? dice.of(coarse) : column;
        });
        List<String> names = keys.stream().map(Column::sql).distinct().toList();
        String list = String.join(", ", names);
        String groupBy = sets
                ? Shrinkable.or(
                        dice.of(
                                "ROLLUP (" + list + ")",
                                "CUBE (" + list + ")",
                                "GROUPING SETS ((" + list + "), (" + names.get(0) + "), ())"),
                        list)
                : list;
        Scope groups = new Scope(
                keys.stream()
                        .map(key -> new Column(key.sql(), key.type(), false))
                        .toList(),
                names,
                scope.rows());
        String items = items(types, type -> {
            if (sets && type == Type.INT && dice.percent(25)) {
                return "grouping(" + list + ")";
            }
            return !groups.of(type).isEmpty() && dice.percent(60)
                    ? expressions.item(type, groups)
                    : expressions.aggregate(type, measures);
        });
        Type type = dice.of(Type.EXACT);
        String having = switch (dice.below(10)) {
            case 0 -> " HAVING " + expressions.condition(groups, 40);
            case 1 ->
                " HAVING " + expressions.aggregate(type, measures) + expressions.comparison()
                        + expressions.item(type, groups);
            case 2 -> " HAVING count(*)" + expressions.comparison() + (mayNest() ? scalar(Type.INT, groups) : "2");
            default -> "";
        };
        return new Query(
                "SELECT " + items + from.sql() + " GROUP BY " + groupBy
                        + (having.isEmpty() ? "" : Shrinkable.optional(having)),
                scope.rows());
    }

    private static String items(List<Type> types, Function<Type, String> item) {
        return IntStream.range(0, types.size())
                .mapToObj(i ->
                        Shrinkable.or(item.apply(types.get(i)), types.get(i).nothing()) + " AS c" + i)
                .collect(Collectors.joining(", "));
    }

    private String order(List<Type> types) {
        int first = dice.below(types.size());
        return IntStream.range(0, types.size())
                .mapToObj(i -> ((first + i) % types.size() + 1) + expressions.direction())
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
    }

    private String limit() {
        return Shrinkable.optional(" LIMIT " + dice.of("0", "1", "3", "5", "10", "10", "25", "100"))
                + (dice.percent(30) ? Shrinkable.optional(" OFFSET " + dice.of("1", "2", "20")) : "");
    }
}
