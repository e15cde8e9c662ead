package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.mediator.sql.syntax.ExpressionParser.Level;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses the arguments of a function. */
final class CallParser {
    private static final Set<String> SPELT_OUT = Set.of("extract", "position", "substring", "trim", "overlay");
    private static final List<String> INTERVAL_PARTS =
            List.of("years", "months", "weeks", "days", "hours", "mins", "secs");

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;

    CallParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    SqlNode call(String name, SqlParserPos position) {
        if (name.equals("random")) {
            queries.dependsOn(ParsedQuery.Unsteady.RANDOM);
        }
        if (AggregateParser.knows(name)) {
            return new AggregateParser(queries).call(name, position);
        }
        if (MeasureParser.knows(name)) {
            return new MeasureParser(queries).parse(name, position);
        }
        if (name.equals("make_interval")) {
            return nodes.call(name, position, tokens.inParentheses(() -> intervalParts(position)));
        }
        if (name.equals(Markers.NEAREST_KEY)) {
            return tokens.inParentheses(() -> nearestKey(name, position));
        }
        if (SPELT_OUT.contains(name)) {
            return tokens.inParentheses(() -> speltOut(name, position));
        }
        if (name.equals(Markers.CLEANLINESS) || name.equals(Markers.SUSPECTS)) {
            DataType type = name.equals(Markers.SUSPECTS) ? DataType.BIGINT : DataType.DOUBLE;
            List<SqlNode> cell =
                    tokens.inParentheses(() -> tokens.accept("*") ? List.of() : List.of(queries.expressions.value()));
            return nodes.call(name, position, cell, operands -> Markers.mark(name, Types.toCalcite(type), operands));
        }
        List<SqlNode> arguments = new ArrayList<>(tokens.inParentheses(this::arguments));
        if (name.equals(Markers.SAME) || name.equals(Markers.MEMBER_OF)) {
            return typedOperation(name, position, arguments);
        }
        if (name.equals("grouping")) {
            return SqlStdOperatorTable.GROUPING.createCall(position, arguments);
        }
        if (name.equals("age") && arguments.size() == 1) {
            arguments.add(0, nodes.constant(Literals.of(queries.today(), DataType.DATE), position));
        }
        if (tokens.at("over") || tokens.at("filter", "(") || tokens.at("within", "group")) {
            throw tokens.failure(position, ErrorCode.NOT_SUPPORTED, "The aggregate " + name + " is not supported.");
        }
        // Before the arguments are looked up, since in datediff(day, a, b) the fault is not the column day.
        try {
            Expressions.checkExists(name);
        } catch (WeftException e) {
            throw Places.at(tokens.text(), position, e);
        }
        return nodes.call(name, position, arguments);
    }

    private SqlNode typedOperation(String name, SqlParserPos position, List<SqlNode> arguments) {
        boolean same = name.equals(Markers.SAME);
        if (arguments.size() < 2 || arguments.size() > (same ? 3 : 4)) {
            String usage = same ? "SAME(a, b)" : "MEMBER_OF(value, block) or MEMBER_OF(value, low, high)";
            throw tokens.failure(
                    position,
                    ErrorCode.INVALID_QUERY,
                    "Write " + usage + ", perhaps with the name of a type as the last argument.");
        }
        return nodes.call(
                name, position, arguments, operands -> Markers.mark(name, Types.toCalcite(DataType.BOOLEAN), operands));
    }

    private SqlNode nearestKey(String name, SqlParserPos position) {
        List<SqlNode> value = List.of(queries.expressions.value());
        if (!tokens.accept(",") || !tokens.at("(")) {
            throw tokens.error("Write NEAREST_KEY(text, (SELECT key FROM table)).");
        }
        return nodes.subQuery(
                name,
                position,
                value,
                queries.subQuery(),
                (operands, keys) -> SubQueries.nearestKey(operands.get(0), Objects.requireNonNull(keys)));
    }

    private List<SqlNode> arguments() {
        List<SqlNode> arguments = tokens.at(")") ? List.of() : tokens.commaList(queries.expressions::value);
        if (tokens.at("=>") || tokens.at(":=")) {
            throw tokens.unsupported("Naming an argument of this function");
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
        if (name.equals("substring") && arguments.size() == 1 && tokens.accept("for")) {
            SqlNode length = queries.expressions.value();
            SqlNode start =
                    tokens.accept("from") ? queries.expressions.value() : nodes.constant(Literals.integer(1), position);
            return nodes.call(name, position, arguments.get(0), start, length);
        }
        for (String word : List.of("placing", "from", "for")) {
            if (tokens.accept(word)) {
                arguments.add(queries.expressions.value());
            }
        }
        return nodes.call(name, position, arguments);
    }

    /** The arguments of {@code make_interval}, which go by place or by name, and are 0 if left out. */
    private List<SqlNode> intervalParts(SqlParserPos position) {
        Map<String, SqlNode> given = new HashMap<>();
        while (!tokens.at(")") && (given.isEmpty() || tokens.accept(","))) {
            boolean named = Set.of("=>", ":=").contains(tokens.peek(1).key());
            String part = named ? tokens.peek().key() : INTERVAL_PARTS.get(given.size() % INTERVAL_PARTS.size());
            if (!INTERVAL_PARTS.contains(part) || given.containsKey(part)) {
                throw tokens.error(
                        "make_interval takes each of " + String.join(", ", INTERVAL_PARTS) + " at most once.");
            }
            tokens.skip(named ? 2 : 0);
            given.put(part, queries.expressions.value());
        }
        return INTERVAL_PARTS.stream()
                .map(part -> given.getOrDefault(part, nodes.constant(Literals.integer(0), position)))
                .toList();
    }
}
