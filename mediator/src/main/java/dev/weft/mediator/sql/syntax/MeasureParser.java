package dev.weft.mediator.sql.syntax;

import static dev.weft.adapters.expression.Expressions.call;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import dev.weft.adapters.type.Types;
import dev.weft.cleaning.measure.Timeliness;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses {@code COMPLETENESS}, {@code ACCURACY} and {@code TIMELINESS}. Those that depend on a table become markers. */
final class MeasureParser {
    private static final String ACCURACY = "accuracy";
    private static final int MOST_FOR_TIMELINESS = 5;

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;

    MeasureParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    static boolean knows(String name) {
        return Set.of(Markers.COMPLETENESS, Markers.TIMELINESS, ACCURACY).contains(name);
    }

    SqlNode parse(String name, SqlParserPos position) {
        boolean wholeRow = tokens.accept("(", "*", ")");
        List<SqlNode> arguments = new ArrayList<>();
        if (!wholeRow && !tokens.accept("(", ")")) {
            arguments.addAll(tokens.listInParentheses(queries.expressions::value));
        }
        if (name.equals(Markers.COMPLETENESS)) {
            require(wholeRow || !arguments.isEmpty(), position, "COMPLETENESS(column, ...) or COMPLETENESS(*)");
            return marker(name, position, arguments);
        }
        if (name.equals(ACCURACY)) {
            require(arguments.size() == 1, position, "ACCURACY(condition)");
            return nodes.call(name, position, arguments, MeasureParser::accuracy);
        }
        require(
                !arguments.isEmpty() && arguments.size() <= MOST_FOR_TIMELINESS,
                position,
                "TIMELINESS(column), or TIMELINESS(updated, expires or shelf life [, age [, sensitivity [, delivered]]])");
        arguments.add(0, nodes.constant(Literals.of(queries.now(), DataType.TIMESTAMPTZ), position));
        return arguments.size() == 2
                ? marker(name, position, arguments)
                : nodes.call(
                        name,
                        position,
                        arguments,
                        all -> Timeliness.ofArguments(all.get(0), all.subList(1, all.size())));
    }

    private static RexNode accuracy(List<RexNode> condition) {
        return Expressions.cast(Expressions.cast(call("and", condition), DataType.INTEGER), DataType.DOUBLE);
    }

    private SqlNode marker(String name, SqlParserPos position, List<SqlNode> arguments) {
        return nodes.call(
                name, position, arguments, operands -> Markers.mark(name, Types.toCalcite(DataType.DOUBLE), operands));
    }

    private void require(boolean isRight, SqlParserPos position, String usage) {
        if (!isRight) {
            throw tokens.failure(position, ErrorCode.INVALID_QUERY, "Write " + usage + ".");
        }
    }
}
