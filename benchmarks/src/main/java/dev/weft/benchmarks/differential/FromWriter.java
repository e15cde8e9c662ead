package dev.weft.benchmarks.differential;

import dev.weft.benchmarks.differential.Scope.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Writes {@code FROM} clauses. Large tables are joined by their keys, so that no answer grows very large. */
final class FromWriter {
    private static final double MOST_PAIRS = 6000;

    private final Dice dice;
    private final QueryWriter queries;
    private final ExpressionWriter expressions;
    private final List<Table> tables;
    private final List<Named> commonTables = new ArrayList<>();

    record From(String sql, Scope scope) {}

    private record Named(String name, List<Type> types, double rows) {}

    FromWriter(Dice dice, QueryWriter queries, ExpressionWriter expressions, List<Table> tables) {
        this.dice = dice;
        this.queries = queries;
        this.expressions = expressions;
        // Most queries keep to a few sources, so that stores get joins and sub-queries of their own.
        List<Store> stores = dice.several(1, 5, () -> dice.of(tables).store());
        this.tables =
                tables.stream().filter(table -> stores.contains(table.store())).toList();
    }

    /** Defines a common table, which later clauses will often read. */
    String with() {
        List<Type> types = keyedTypes();
        QueryWriter.Query query = queries.nested(types, Scope.NONE);
        Named named = new Named("w" + dice.alias(), types, query.rows());
        commonTables.add(named);
        return "WITH " + named.name() + " AS (" + query.sql() + ") ";
    }

    From from(int count, double mostRows) {
        From from = item(mostRows);
        for (int joined = 1; joined < count; joined++) {
            from = queries.mayNest() && dice.percent(12) ? lateral(from) : join(from, item(mostRows), joined == 1);
        }
        return from;
    }

    private From item(double mostRows) {
        if (!commonTables.isEmpty() && dice.percent(55) && commonTables.get(0).rows() <= mostRows) {
            Named named = commonTables.get(0);
            return derived(named.name(), named.types(), named.rows());
        }
        if (queries.mayNest() && mostRows >= Table.LARGE && dice.percent(16)) {
            List<Type> types = keyedTypes();
            QueryWriter.Query query = queries.nested(types, Scope.NONE);
            return derived("(" + query.sql() + ")", types, query.rows());
        }
        return table(mostRows);
    }

    From table(double mostRows) {
        Table table = dice.of(tables);
        while (table.rows() > Math.max(mostRows, Table.TINY) || (table.rows() == 0 && dice.percent(85))) {
            table = dice.of(tables);
        }
        return scan(table);
    }

    /** A large table and smaller ones, of any stores, joined by their keys as in a report. */
    From star(int count, List<Table> all) {
        From first = scan(dice.of(
                all.stream().filter(table -> table.rows() == Table.LARGE).toList()));
        From from = first;
        for (int joined = 1; joined < count; joined++) {
            From next =
                    scan(dice.of(all.stream().filter(table -> table.rows() > 0).toList()));
            Scope to = joined == 1 || dice.percent(60) ? first.scope() : from.scope();
            String key = dice.of(to.columns().stream()
                    .map(Column::sql)
                    .filter(name -> name.matches(".*\\.[kgn]"))
                    .toList());
            String kind =
                    dice.percent(60) ? " JOIN " : dice.of(" LEFT JOIN ", " LEFT JOIN ", " RIGHT JOIN ", " FULL JOIN ");
            String join = Shrinkable.or(kind, " JOIN ") + next.sql() + " ON " + key + " = "
                    + next.scope().identity().get(0)
                    + (dice.percent(20) ? Shrinkable.optional(" AND " + expressions.test(next.scope(), 0)) : "");
            from = new From(from.sql() + Shrinkable.optional(join), from.scope().with(next.scope(), Table.LARGE));
        }
        return from;
    }

    private From scan(Table table) {
        String alias = dice.alias();
        List<Column> columns = table.columns().stream()
                .map(column -> new Column(table.read(alias, column), column.type(), column.isKey()))
                .toList();
        return new From(
                table.qualified() + " " + alias, new Scope(columns, List.of(alias + ".id"), Math.max(1, table.rows())));
    }

    private List<Type> keyedTypes() {
        List<Type> types = new ArrayList<>(List.of(Type.INT));
        types.addAll(dice.several(1, 3, () -> dice.of(Type.EXACT)));
        return types;
    }

    private From derived(String sql, List<Type> types, double rows) {
        String alias = dice.alias();
        List<Column> columns = IntStream.range(0, types.size())
                .mapToObj(i -> new Column(alias + ".c" + i, types.get(i), false))
                .toList();
        return new From(
                sql + " " + alias,
                new Scope(columns, columns.stream().map(Column::sql).toList(), rows));
    }

    private From lateral(From left) {
        Scope outer = left.scope();
        From right;
        if (dice.percent(45)) {
            right = derived("unnest(" + expressions.any(Type.ARRAY, outer, 1) + ")", List.of(Type.INT), 2);
            right = new From(right.sql() + "(c0)", right.scope());
        } else {
            List<Type> types = keyedTypes();
            right = derived("LATERAL (" + queries.fewRows(types, outer) + ")", types, 2);
        }
        Scope both = outer.with(right.scope(), 2 * outer.rows());
        String join = dice.percent(50)
                ? " CROSS JOIN " + right.sql()
                : dice.of(" JOIN ", " LEFT JOIN ") + right.sql() + " ON "
                        + (dice.percent(60) ? "TRUE" : expressions.test(both, 1));
        return new From(left.sql() + Shrinkable.optional(join), both);
    }

    private From join(From left, From right, boolean first) {
        String kind = dice.of(
                " JOIN ",
                " JOIN ",
                " JOIN ",
                " JOIN ",
                " JOIN ",
                " LEFT JOIN ",
                " LEFT JOIN ",
                " RIGHT JOIN ",
                " FULL JOIN ");
        Scope one = left.scope();
        Scope other = right.scope();
        double pairs = one.rows() * other.rows();
        boolean loose = pairs <= MOST_PAIRS && dice.percent(45);
        Scope both = one.with(other, loose ? pairs : Math.max(one.rows(), other.rows()));
        String on;
        if (loose && !kind.contains("FULL") && dice.percent(40)) {
            Type type = dice.of(Type.EXACT);
            on = " ON "
                    + (dice.percent(50)
                            ? expressions.leaf(type, one) + expressions.comparison() + expressions.leaf(type, other)
                            : expressions.condition(both, 10));
        } else if (first && !one.keys().isEmpty() && !other.keys().isEmpty() && dice.percent(15)) {
            on = " USING (" + dice.of("id", "k", "k, g", "uid") + ")";
        } else {
            on = " ON " + (loose ? equality(one, other) : keyEquality(one, other))
                    + (dice.percent(25) ? Shrinkable.optional(" AND " + expressions.condition(both, 20)) : "");
        }
        return new From(left.sql() + Shrinkable.optional(Shrinkable.or(kind, " JOIN ") + right.sql() + on), both);
    }

    /** An equality that many rows may meet. */
    String equality(Scope one, Scope other) {
        Type type = dice.of(other.columns()).type();
        Type alike = type == Type.DECIMAL || type == Type.DOUBLE ? dice.of(List.of(type, type, Type.INT)) : type;
        return expressions.any(alike, one, dice.below(2)) + " = " + expressions.leaf(type, other);
    }

    /** An equality that each row of one side meets for few rows of the other. */
    String keyEquality(Scope one, Scope other) {
        if (other.keys().isEmpty()) {
            return one.keys().isEmpty()
                    ? expressions.leaf(Type.INT, one) + " = "
                            + other.columns().get(0).sql() + " AND " + equality(one, other)
                    : keyEquality(other, one);
        }
        Column key = dice.of(other.keys());
        List<String> alike = one.keys().stream()
                .filter(each -> each.type() == key.type())
                .map(Column::sql)
                .toList();
        return (alike.isEmpty() || dice.percent(20) ? expressions.any(key.type(), one, 1) : dice.of(alike)) + " = "
                + key.sql();
    }
}
