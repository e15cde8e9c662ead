package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.Literals;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Makes the nodes of one statement's syntax tree, and remembers the names in them. */
final class SyntaxNodes {
    private final Tokens tokens;
    private final Map<Object, String> identities = new HashMap<>();
    private final List<SqlIdentifier> columns = new ArrayList<>();
    private final List<SqlIdentifier> declared = new ArrayList<>();

    /** Builds an expression from its operands. */
    interface Definition {
        RexNode build(List<RexNode> operands);
    }

    SyntaxNodes(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A function or operator of {@link Expressions}. */
    SqlNode call(String name, SqlParserPos position, SqlNode... operands) {
        return call(name, position, List.of(operands));
    }

    SqlNode call(String name, SqlParserPos position, List<SqlNode> operands) {
        return call(name, position, operands, given -> Expressions.call(name, given));
    }

    /** Any expression. Two with equal keys and operands must mean the same. */
    SqlNode call(Object key, SqlParserPos position, List<SqlNode> operands, Definition definition) {
        Operator operator = operator(key, operands, (given, query) -> definition.build(given));
        List<RexNode> constants = operands.stream()
                .flatMap(operand -> Operator.constant(operand).stream())
                .toList();
        if (operands.size() - constants.size() > Operator.MOST_OPERATIONS) {
            throw Places.at(tokens.text(), position, Operator.tooLarge());
        }
        return constants.size() == operands.size()
                ? constant(operator.build(position, constants, null), position)
                : operator.createCall(position, operands);
    }

    SqlNode subQuery(
            Object key, SqlParserPos position, List<SqlNode> operands, SqlNode query, Operator.Definition definition) {
        List<SqlNode> all = new ArrayList<>(operands);
        all.add(SqlStdOperatorTable.EXISTS.createCall(position, query));
        return operator(key, all, definition).createCall(position, all);
    }

    SqlNode constant(RexNode value, SqlParserPos position) {
        return operator(value, List.of(), (none, query) -> value).createCall(position);
    }

    SqlNode text(String value, SqlParserPos position) {
        return constant(Literals.text(value), position);
    }

    private Operator operator(Object key, List<SqlNode> operands, Operator.Definition definition) {
        operands.forEach(this::value);
        return new Operator(
                identities.computeIfAbsent(key, unseen -> "f" + identities.size()), tokens.text(), definition);
    }

    /** Refuses a row such as {@code (a, b)}, which the parser passes about as a list. */
    SqlNode value(SqlNode node) {
        if (node instanceof SqlNodeList || (node instanceof SqlIdentifier name && name.isStar())) {
            throw tokens.failure(
                    node.getParserPosition(),
                    ErrorCode.NOT_SUPPORTED,
                    "A row of several values is not supported here.");
        }
        return node;
    }

    SqlIdentifier column(List<Token> parts) {
        return column(path(parts));
    }

    <T extends SqlIdentifier> T column(T identifier) {
        columns.add(identifier);
        return identifier;
    }

    /** A name that the statement itself gives to a column. */
    SqlIdentifier declare(Token name) {
        SqlIdentifier identifier = path(List.of(name));
        declared.add(identifier);
        return identifier;
    }

    static SqlIdentifier path(List<Token> parts) {
        return new SqlIdentifier(
                parts.stream()
                        .map(part -> part.key().equals("*") ? "" : part.text())
                        .toList(),
                null,
                parts.get(0).position(),
                parts.stream().map(Token::position).toList());
    }

    static SqlNode as(SqlNode node, SqlIdentifier alias) {
        return SqlStdOperatorTable.AS.createCall(node.getParserPosition(), node, alias);
    }

    static SqlNodeList list(List<? extends SqlNode> nodes) {
        return new SqlNodeList(
                nodes, nodes.isEmpty() ? SqlParserPos.ZERO : nodes.get(0).getParserPosition());
    }

    static SqlSelect select(List<SqlNode> items, @Nullable SqlNode from, SqlParserPos position) {
        return new SqlSelect(position, null, list(items), from, null, null, null, null, null, null, null, null, null);
    }

    /** {@code SELECT * FROM (query)}. */
    static SqlSelect selectAll(SqlNode query) {
        SqlParserPos position = query.getParserPosition();
        return select(List.of(SqlIdentifier.star(position)), as(query, new SqlIdentifier("rows", position)), position);
    }

    List<SqlIdentifier> columns() {
        return columns;
    }

    List<SqlIdentifier> declared() {
        return declared;
    }
}
