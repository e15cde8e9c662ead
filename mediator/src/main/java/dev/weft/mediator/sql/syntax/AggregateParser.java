package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Keys;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses a call of an aggregate or a window function, with the clauses inside and after its parentheses. */
final class AggregateParser {
    private static final Set<String> ORDERED_SET = Set.of("percentile_cont", "percentile_disc", "mode");
    private static final Set<String> ORDER_SENSITIVE = Set.of("string_agg", "array_agg");
    private static final Set<String> JSON_ARRAYS = Set.of("json_agg", "jsonb_agg");
    private static final Set<String> JSON_OBJECTS = Set.of("json_object_agg", "jsonb_object_agg");

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;

    AggregateParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    static boolean knows(String name) {
        return Aggregates.exists(name)
                || WindowFunctions.exists(name)
                || JSON_ARRAYS.contains(name)
                || JSON_OBJECTS.contains(name);
    }

    /** The JSON aggregates gather an array, and convert it. */
    SqlNode call(String name, SqlParserPos position) {
        if (JSON_ARRAYS.contains(name)) {
            return nodes.call("to_jsonb", position, aggregate("array_agg", position, this::values));
        }
        if (JSON_OBJECTS.contains(name)) {
            SqlNode pairs = aggregate("array_agg", position, () -> {
                SqlNode key = queries.expressions.value();
                tokens.expect(",");
                return List.of(nodes.call("jsonb_build_array", position, key, queries.expressions.value()));
            });
            return nodes.call("json_of_pairs", position, nodes.call("to_jsonb", position, pairs));
        }
        if (name.startsWith("percentile_") && tokens.at("(", "array", "[")) {
            return percentiles(name, position);
        }
        return aggregate(name, position, name.equals("count") ? () -> tokens.commaList(this::counted) : this::values);
    }

    /** An array of fractions is one aggregate for each. Without values the whole array is NULL. */
    private SqlNode percentiles(String name, SqlParserPos position) {
        int mark = tokens.mark();
        int count = tokens.replay(mark + 1, this::fractions).size();
        IntFunction<SqlNode> percentile =
                place -> aggregate(name, position, () -> List.of(fractions().get(place)));
        List<SqlNode> elements = IntStream.range(0, count)
                .mapToObj(place -> tokens.replay(mark, () -> percentile.apply(place)))
                .toList();
        return nodes.call(
                "case",
                position,
                nodes.call("is not null", position, percentile.apply(0)),
                nodes.call("array", position, elements),
                nodes.constant(Literals.untypedNull(), position));
    }

    private List<SqlNode> fractions() {
        tokens.expect("array", "[");
        List<SqlNode> fractions = tokens.commaList(queries.expressions::value);
        tokens.expect("]");
        return fractions;
    }

    private List<SqlNode> values() {
        return tokens.at(")") ? List.of() : tokens.commaList(queries.expressions::value);
    }

    /** A row of values is counted as one text, which is never NULL. */
    private SqlNode counted() {
        SqlNode value = queries.expressions.expression();
        return value instanceof SqlNodeList row
                ? nodes.call(
                        "row_text",
                        row.getParserPosition(),
                        row.stream().map(this::identity).toList())
                : nodes.value(value);
    }

    private SqlNode aggregate(String name, SqlParserPos position, Supplier<List<SqlNode>> given) {
        tokens.expect("(");
        boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
        boolean everyRow = name.equals("count") && !distinct && tokens.accept("*");
        List<SqlNode> arguments = new ArrayList<>(everyRow ? List.of() : given.get());
        List<SortKey> order = tokens.accept("order", "by") ? tokens.commaList(queries.expressions::sortKey) : List.of();
        tokens.expect(")");
        if (ORDERED_SET.contains(name)) {
            withinGroup(name, arguments);
        }
        SqlNode filter = tokens.at("filter", "(") && tokens.accept("filter") ? tokens.inParentheses(this::where) : null;
        if (distinct && !arguments.isEmpty()) {
            arguments.set(0, order.isEmpty() ? identity(arguments.get(0)) : ordered(arguments.get(0)));
        }
        if (Aggregates.exists(name) && !everyRow) {
            checkArguments(name, arguments, position);
        }
        if (tokens.accept("over")) {
            if (!order.isEmpty() || (filter != null && (!Aggregates.exists(name) || name.equals("array_agg")))) {
                throw tokens.unsupported("ORDER BY or FILTER in this window function");
            }
            if (filter != null) {
                SqlNode counted = everyRow ? nodes.constant(Literals.integer(1), position) : arguments.remove(0);
                arguments.add(
                        0,
                        nodes.call(
                                "case", position, filter, counted, nodes.constant(Literals.untypedNull(), position)));
            }
            return new WindowParser(queries).window().call(nodes, name, distinct, arguments, position);
        }
        if (!Aggregates.exists(name)) {
            throw tokens.expected("OVER after " + name + "()");
        }
        SqlNode call = Aggregates.named(name)
                .createCall(
                        distinct ? SqlSelectKeyword.DISTINCT.symbol(position) : null,
                        position,
                        everyRow ? List.of(SqlIdentifier.star(position)) : arguments);
        if (!order.isEmpty() && ORDER_SENSITIVE.contains(name)) {
            List<SqlNode> keys = order.stream()
                    .map(key -> new SortKey(ordered(key.value()), key.descending(), key.nullsFirst()).node())
                    .toList();
            call = SqlStdOperatorTable.WITHIN_GROUP.createCall(position, call, SyntaxNodes.list(keys));
        }
        return filter == null ? call : SqlStdOperatorTable.FILTER.createCall(position, call, filter);
    }

    private SqlNode identity(SqlNode value) {
        return nodes.call(List.of("identity"), value.getParserPosition(), List.of(value), x -> Keys.identity(x.get(0)));
    }

    private SqlNode ordered(SqlNode value) {
        return nodes.call(List.of("order"), value.getParserPosition(), List.of(value), x -> Keys.order(x.get(0)));
    }

    private void checkArguments(String name, List<SqlNode> arguments, SqlParserPos position) {
        try {
            Aggregates.checkCount(name, arguments.size());
        } catch (WeftException e) {
            throw Places.at(tokens.text(), position, e);
        }
        for (int place = 0; place < arguments.size(); place++) {
            if (place > 0
                    && !isOfPairs(name)
                    && Operator.constant(arguments.get(place)).isEmpty()) {
                throw tokens.unsupported(name + " with a separator or fraction that is not a constant");
            }
            arguments.set(place, argument(name, place, arguments.get(place)));
        }
    }

    private static boolean isOfPairs(String name) {
        return name.equals("corr") || name.startsWith("covar_") || name.startsWith("regr_");
    }

    private SqlNode argument(String aggregate, int place, SqlNode value) {
        return nodes.call(
                List.of(aggregate, place),
                value.getParserPosition(),
                List.of(value),
                operands -> Aggregates.argument(aggregate, place, operands.get(0)));
    }

    /** In plans the ordered value is the first argument. */
    private void withinGroup(String name, List<SqlNode> arguments) {
        tokens.expect("within", "group", "(", "order", "by");
        SortKey key = queries.expressions.sortKey();
        if (key.descending()) {
            if (!name.equals("percentile_cont") || arguments.size() != 1) {
                throw tokens.unsupported("DESC in " + name);
            }
            SqlParserPos position = arguments.get(0).getParserPosition();
            arguments.set(
                    0, nodes.call("-", position, nodes.constant(Literals.integer(1), position), arguments.get(0)));
        }
        tokens.expect(")");
        arguments.add(0, key.value());
    }

    private SqlNode where() {
        tokens.expect("where");
        return queries.expressions.condition();
    }
}
