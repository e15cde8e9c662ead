package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Aggregates;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.sql.syntax.ExpressionParser.Level;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses the arguments of a function or an aggregate, and the clauses that may follow them. */
final class CallParser {
    private static final Set<String> SPELT_OUT = Set.of("extract", "position", "substring", "trim", "overlay");
    private static final Set<String> ORDERED_SET = Set.of("percentile_cont", "percentile_disc", "mode");
    private static final Set<String> ORDER_SENSITIVE = Set.of("string_agg", "array_agg", "json_agg", "jsonb_agg");

    private final QueryParser queries;
    private final Tokens tokens;
    private final Nodes nodes;

    CallParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    SqlNode call(String name, SqlParserPos position) {
        if (Aggregates.exists(name) || WindowFunctions.exists(name)) {
            return aggregate(name, position);
        }
        if (SPELT_OUT.contains(name)) {
            return tokens.inParentheses(() -> speltOut(name, position));
        }
        if (name.equals(Markers.CLEANLINESS)) {
            List<SqlNode> cell =
                    tokens.inParentheses(() -> tokens.accept("*") ? List.of() : List.of(queries.expressions.value()));
            return nodes.call(
                    name, position, cell, operands -> Markers.mark(name, Types.toCalcite(DataType.DOUBLE), operands));
        }
        List<SqlNode> arguments = new ArrayList<>(tokens.inParentheses(this::arguments));
        if (name.equals("grouping")) {
            return SqlStdOperatorTable.GROUPING.createCall(position, arguments);
        }
        if (name.equals("age") && arguments.size() == 1) {
            LocalDate today = LocalDate.ofInstant(queries.now, ZoneOffset.UTC);
            arguments.add(0, nodes.constant(Literals.of(today, DataType.DATE), position));
        }
        if (tokens.at("over") || tokens.at("filter", "(") || tokens.at("within", "group")) {
            throw Places.at(
                    tokens.text(),
                    position,
                    new WeftException(ErrorCode.NOT_SUPPORTED, "The aggregate " + name + " is not supported."));
        }
        return nodes.call(name, position, arguments);
    }

    private List<SqlNode> arguments() {
        List<SqlNode> arguments = tokens.at(")") ? List.of() : tokens.commaList(queries.expressions::value);
        if (tokens.at("=>")) {
            throw tokens.unsupported("Naming an argument");
        }
        return arguments;
    }

    /** The functions that the standard writes with words between their arguments. */
    private SqlNode speltOut(String name, SqlParserPos position) {
        if (name.equals("extract")) {
            SqlNode field = nodes.text(tokens.next().text(), position);
            tokens.expect("from");
            return nodes.call(name, position, field, queries.expressions.value());
        }
        if (name.equals("position")) {
            SqlNode sought = queries.expressions.expression(Level.OTHER);
            tokens.expect("in");
            return nodes.call("strpos", position, queries.expressions.value(), sought);
        }
        if (name.equals("trim")) {
            String function = tokens.accept("leading") ? "ltrim" : tokens.accept("trailing") ? "rtrim" : "btrim";
            tokens.accept("both");
            List<SqlNode> arguments = new ArrayList<>(tokens.at("from") ? List.of() : arguments());
            if (tokens.accept("from")) {
                arguments.addAll(0, arguments());
            }
            return nodes.call(function, position, arguments);
        }
        List<SqlNode> arguments = new ArrayList<>(arguments());
        for (String word : List.of("placing", "from", "for")) {
            if (tokens.accept(word)) {
                if (word.equals("for") && arguments.size() == 1) {
                    arguments.add(nodes.constant(Literals.integer(1), position));
                }
                arguments.add(queries.expressions.value());
            }
        }
        return nodes.call(name, position, arguments);
    }

    private SqlNode aggregate(String name, SqlParserPos position) {
        tokens.expect("(");
        boolean distinct = !tokens.accept("all") && tokens.accept("distinct");
        boolean everyRow = name.equals("count") && !distinct && tokens.accept("*");
        List<SqlNode> arguments = new ArrayList<>(everyRow ? List.of() : arguments());
        List<SortKey> order = tokens.accept("order", "by") ? sortKeys() : List.of();
        tokens.expect(")");
        if (ORDERED_SET.contains(name)) {
            withinGroup(name, arguments);
        }
        SqlNode filter = tokens.at("filter", "(") && tokens.accept("filter") ? tokens.inParentheses(this::where) : null;
        if (Aggregates.exists(name) && !everyRow) {
            checkArguments(name, arguments, position);
        }
        if (tokens.accept("over")) {
            if (!order.isEmpty() || (filter != null && !(Aggregates.exists(name) && !ORDER_SENSITIVE.contains(name)))) {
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
                    .map(key -> new SortKey(
                                    argument("min", 0, key.value(), distinct), key.descending(), key.nullsFirst())
                            .node())
                    .toList();
            call = SqlStdOperatorTable.WITHIN_GROUP.createCall(position, call, Nodes.list(keys));
        }
        return filter == null ? call : SqlStdOperatorTable.FILTER.createCall(position, call, filter);
    }

    private void checkArguments(String name, List<SqlNode> arguments, SqlParserPos position) {
        try {
            Aggregates.checkCount(name, arguments.size());
        } catch (WeftException e) {
            throw Places.at(tokens.text(), position, e);
        }
        for (int place = 0; place < arguments.size(); place++) {
            if (place > 0
                    && !name.startsWith("co")
                    && !name.startsWith("regr")
                    && Operator.constant(arguments.get(place)).isEmpty()) {
                throw tokens.unsupported(name + " with a separator or fraction that is not a constant");
            }
            arguments.set(place, argument(name, place, arguments.get(place), false));
        }
    }

    private SqlNode argument(String aggregate, int place, SqlNode value, boolean asItIs) {
        return asItIs
                ? value
                : nodes.call(
                        List.of(aggregate, place),
                        value.getParserPosition(),
                        List.of(value),
                        operands -> Aggregates.argument(aggregate, place, operands.get(0)));
    }

    /** In plans the ordered value is the first argument. */
    private void withinGroup(String name, List<SqlNode> arguments) {
        tokens.expect("within", "group", "(", "order", "by");
        SortKey key = queries.expressions.sortKey(queries.expressions.value());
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

    private List<SortKey> sortKeys() {
        return tokens.commaList(() -> queries.expressions.sortKey(queries.expressions.value()));
    }

    private SqlNode where() {
        tokens.expect("where");
        return queries.expressions.condition();
    }
}
