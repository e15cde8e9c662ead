package dev.weft.mediator.sql.syntax;

import static dev.weft.adapters.expression.Expressions.call;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.weft.adapters.expression.Comparisons;
import dev.weft.mediator.sql.syntax.ExpressionParser.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses what follows a value to make a condition of it: comparisons, IS, IN, BETWEEN and LIKE. */
final class PredicateParser {
    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;

    PredicateParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    SqlNode is(SqlNode left) {
        Token word = tokens.next();
        SqlParserPos position = word.position();
        boolean negated = word.key().equals("notnull") || (word.key().equals("is") && tokens.accept("not"));
        if (!word.key().equals("is") || tokens.accept("null") || tokens.accept("unknown")) {
            List<SqlNode> tests = fields(left).stream()
                    .map(field -> nodes.call(negated ? "is not null" : "is null", position, field))
                    .toList();
            return tests.size() == 1 ? tests.get(0) : nodes.call("and", position, tests);
        }
        if (tokens.accept("distinct", "from")) {
            SqlNode right = queries.expressions.expression(Level.COMPARISON);
            return not(!negated, compare("is not distinct from", position, left, right));
        }
        if (!tokens.at("true") && !tokens.at("false")) {
            throw tokens.expected("NULL, TRUE, FALSE or DISTINCT FROM");
        }
        return not(negated, nodes.call("is " + tokens.next().key(), position, left));
    }

    SqlNode comparison(SqlNode left) {
        Token operator = tokens.next();
        SqlParserPos position = operator.position();
        return quantified(operator.key(), position, left)
                .orElseGet(() ->
                        compare(operator.key(), position, left, queries.expressions.expression(Level.MEMBERSHIP)));
    }

    /** {@code ANY}, {@code SOME} or {@code ALL}, if one follows the operator. */
    private Optional<SqlNode> quantified(String operator, SqlParserPos position, SqlNode left) {
        if (tokens.accept("any") || tokens.accept("some")) {
            return Optional.of(any(operator, position, left));
        }
        return tokens.accept("all")
                ? Optional.of(not(true, any(Comparisons.negated(operator), position, left)))
                : Optional.empty();
    }

    SqlNode membership(SqlNode left) {
        boolean negated = tokens.accept("not");
        Token word = tokens.next();
        SqlParserPos position = word.position();
        if (word.key().equals("in")) {
            return not(negated, queries.atSubQuery() ? any("=", position, left) : inList(position, left));
        }
        if (word.key().equals("between")) {
            return not(negated, between(position, left));
        }
        if (word.key().equals("overlaps")) {
            List<SqlNode> ends = new ArrayList<>(fields(left));
            ends.addAll(fields(operand()));
            return nodes.call(word.key(), position, ends);
        }
        if (word.key().equals("similar")) {
            tokens.expect("to");
            return not(negated, nodes.call("similar to", position, left, operand()));
        }
        String operator = negated ? Comparisons.negated(word.key()) : word.key();
        return quantified(operator, position, left).orElseGet(() -> not(negated, like(word.key(), position, left)));
    }

    private SqlNode like(String operator, SqlParserPos position, SqlNode left) {
        List<SqlNode> operands = new ArrayList<>(List.of(left, operand()));
        if (tokens.accept("escape")) {
            operands.add(operand());
        }
        return nodes.call(operator, position, operands);
    }

    private SqlNode operand() {
        return queries.expressions.expression(Level.OTHER);
    }

    private SqlNode between(SqlParserPos position, SqlNode value) {
        boolean symmetric = tokens.accept("symmetric");
        SqlNode low = operand();
        tokens.expect("and");
        return nodes.call(List.of("between", symmetric), position, List.of(value, low, operand()), all -> {
            RexNode inOrder = call("and", call(">=", all.get(0), all.get(1)), call("<=", all.get(0), all.get(2)));
            return symmetric
                    ? call(
                            "or",
                            inOrder,
                            call("and", call(">=", all.get(0), all.get(2)), call("<=", all.get(0), all.get(1))))
                    : inOrder;
        });
    }

    private SqlNode inList(SqlParserPos position, SqlNode left) {
        List<SqlNode> items = tokens.listInParentheses(queries.expressions::expression);
        List<RexNode> constants =
                items.stream().flatMap(item -> Operator.constant(item).stream()).toList();
        if (constants.size() == items.size()) {
            // The constants stay out of the tree, through which the validator walks many times.
            return nodes.call(List.of(Comparisons.IN, constants), position, List.of(left), value -> {
                List<RexNode> operands = new ArrayList<>(value);
                operands.addAll(constants);
                return call(Comparisons.IN, operands);
            });
        }
        return compareRows("=", position, left, items);
    }

    private SqlNode any(String operator, SqlParserPos position, SqlNode left) {
        if (!queries.atSubQuery()) {
            return nodes.call(operator + " any", position, left, tokens.inParentheses(queries.expressions::value));
        }
        return nodes.subQuery(
                List.of("any", operator),
                position,
                fields(left),
                queries.subQuery(),
                (values, query) -> SubQueries.any(operator, values, requireNonNull(query)));
    }

    private SqlNode compare(String operator, SqlParserPos position, SqlNode left, SqlNode right) {
        return compareRows(operator, position, left, List.of(right));
    }

    /** Whether the left value or row compares so with any of the others. */
    private SqlNode compareRows(String operator, SqlParserPos position, SqlNode left, List<SqlNode> others) {
        int width = fields(left).size();
        List<SqlNode> operands = new ArrayList<>(fields(left));
        for (SqlNode other : others) {
            if (fields(other).size() != width) {
                throw Places.syntaxError(tokens.text(), position, "The two sides have different numbers of values.");
            }
            operands.addAll(fields(other));
        }
        return nodes.call(List.of(operator, width), position, operands, all -> {
            List<List<RexNode>> rows = Lists.partition(all, width);
            return call(
                    "or",
                    rows.stream()
                            .skip(1)
                            .map(row -> Comparisons.ofRows(operator, rows.get(0), row))
                            .toList());
        });
    }

    private static List<SqlNode> fields(SqlNode node) {
        return node instanceof SqlNodeList row ? row : List.of(node);
    }

    private SqlNode not(boolean negated, SqlNode condition) {
        return negated ? nodes.call("not", condition.getParserPosition(), condition) : condition;
    }
}
