package dev.weft.mediator.sql.syntax;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.expression.Expressions;
import dev.weft.adapters.expression.LiteralText;
import dev.weft.adapters.expression.Literals;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;

/** Parses the expressions that hold together by themselves: constants, columns, CASE, casts and sub-queries. */
final class PrimaryParser {
    private static final Set<String> INTERVAL_UNITS = Set.of("year", "month", "day", "hour", "minute", "second");

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;
    private final CallParser calls;
    private final IdentityHashMap<SqlNode, String> names = new IdentityHashMap<>();
    private final IdentityHashMap<SqlNode, String> lastResorts = new IdentityHashMap<>();

    PrimaryParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
        this.calls = new CallParser(queries);
    }

    /** PostgreSQL's name for a result column that has no alias. */
    String nameOf(SqlNode value) {
        return value instanceof SqlIdentifier column
                ? Util.last(column.names)
                : names.getOrDefault(value, lastResorts.getOrDefault(value, "?column?"));
    }

    SqlNode named(String name, SqlNode value) {
        names.put(value, name);
        return value;
    }

    /** A cast or CASE takes the name of a column or function in it, and else one of its own that is not handed on. */
    private SqlNode namedAfter(SqlNode part, String otherwise, SqlNode value) {
        if (part instanceof SqlIdentifier || names.containsKey(part)) {
            return named(nameOf(part), value);
        }
        lastResorts.put(value, otherwise);
        return value;
    }

    /** A primary, and the casts and subscripts after it. */
    SqlNode withSuffixes() {
        SqlNode value = primary();
        while (tokens.at("::") || tokens.at("[")) {
            tokens.deepen();
            SqlParserPos position = tokens.peek().position();
            value = tokens.next().key().equals("::")
                    ? cast(value, TypeName.parse(tokens), false, position)
                    : named(nameOf(value), subscript(value, position));
        }
        return value;
    }

    private SqlNode subscript(SqlNode array, SqlParserPos position) {
        SqlNode first = tokens.at(":") ? nodes.constant(Literals.integer(1), position) : queries.expressions.value();
        if (tokens.accept("]")) {
            return nodes.call("element", position, array, first);
        }
        tokens.expect(":");
        SqlNode last = tokens.at("]")
                ? nodes.constant(Literals.integer(Integer.MAX_VALUE), position)
                : queries.expressions.value();
        tokens.expect("]");
        return nodes.call("array_slice", position, array, first, last);
    }

    private SqlNode cast(SqlNode value, TypeName type, boolean orNull, SqlParserPos position) {
        SqlNode cast = nodes.call(
                List.of(type, orNull), position, List.of(value), operands -> type.cast(operands.get(0), orNull));
        return namedAfter(value, type.name(), cast);
    }

    private SqlNode primary() {
        Token token = tokens.peek();
        SqlParserPos position = token.position();
        if (token.kind() == Kind.NUMBER) {
            return nodes.call(
                    token.text(),
                    position,
                    List.of(),
                    none -> number(tokens.next().text()));
        } else if (token.kind() == Kind.TEXT) {
            return nodes.constant(Literals.quoted(tokens.next().text()), position);
        } else if (token.kind() == Kind.PARAMETER) {
            return nodes.constant(tokens.parameter(), position);
        } else if (queries.atSubQuery()) {
            return scalarSubQuery(position);
        } else if (tokens.at("(") || (tokens.at("row", "(") && tokens.accept("row"))) {
            List<SqlNode> row = tokens.listInParentheses(queries.expressions::expression);
            return row.size() == 1 ? row.get(0) : SyntaxNodes.list(row);
        }
        return keyword(token).or(() -> typedLiteral(position)).orElseGet(this::columnOrCall);
    }

    private static RexNode number(String text) {
        BigDecimal number = LiteralText.number(text);
        return text.chars().allMatch(Character::isDigit)
                        && number.toBigInteger().bitLength() < Long.SIZE
                ? Literals.integer(number.longValue())
                : Literals.decimal(number);
    }

    private SqlNode scalarSubQuery(SqlParserPos position) {
        SqlNode query = queries.subQuery();
        String name = (query instanceof SqlWith with ? with.body : query) instanceof SqlSelect select
                ? SqlValidatorUtil.alias(select.getSelectList().get(0))
                : null;
        return named(
                name == null || name.isEmpty() ? "?column?" : name,
                nodes.subQuery(
                        "scalar",
                        position,
                        List.of(),
                        query,
                        (none, bound) -> SubQueries.scalar(requireNonNull(bound))));
    }

    private Optional<SqlNode> keyword(Token token) {
        SqlParserPos position = token.position();
        String key = token.key();
        Optional<RexNode> constant = constant(key);
        if (constant.isPresent()) {
            tokens.next();
            SqlNode value = nodes.constant(constant.get(), position);
            return Optional.of(key.startsWith("current") || key.startsWith("local") ? named(key, value) : value);
        } else if (tokens.accept("now", "(", ")")) {
            return Optional.of(
                    named(key, nodes.constant(constant("current_timestamp").orElseThrow(), position)));
        } else if (tokens.accept("case")) {
            return Optional.of(choice(position));
        } else if (tokens.at("cast", "(") || tokens.at("try_cast", "(")) {
            tokens.next();
            return Optional.of(tokens.inParentheses(() -> {
                SqlNode value = queries.expressions.value();
                tokens.expect("as");
                return cast(value, TypeName.parse(tokens), key.equals("try_cast"), position);
            }));
        } else if (tokens.at("exists", "(") || tokens.at("array", "(")) {
            tokens.next();
            Operator.Definition use = key.equals("exists")
                    ? (none, bound) -> SubQueries.exists(requireNonNull(bound))
                    : (none, bound) -> SubQueries.array(requireNonNull(bound));
            return Optional.of(named(key, nodes.subQuery(key, position, List.of(), queries.subQuery(), use)));
        } else if (tokens.accept("array", "[")) {
            if (tokens.at("[") || tokens.at("array")) {
                throw tokens.unsupported("An array of arrays");
            }
            List<SqlNode> elements = tokens.at("]") ? List.of() : tokens.commaList(queries.expressions::value);
            tokens.expect("]");
            return Optional.of(named(key, nodes.call("array", position, elements)));
        }
        return Optional.empty();
    }

    private Optional<RexNode> constant(String key) {
        return Optional.ofNullable(
                switch (key) {
                    case "null" -> Literals.untypedNull();
                    case "true", "false" -> Literals.of(key.equals("true"), DataType.BOOLEAN);
                    case "current_timestamp" -> Literals.of(queries.now(), DataType.TIMESTAMPTZ);
                    case "localtimestamp" ->
                        Literals.of(LocalDateTime.ofInstant(queries.now(), ZoneOffset.UTC), DataType.TIMESTAMP);
                    case "current_date" -> Literals.of(queries.today(), DataType.DATE);
                    case "current_time", "localtime" ->
                        Literals.of(LocalTime.ofInstant(queries.now(), ZoneOffset.UTC), DataType.TIME);
                    default -> null;
                });
    }

    private SqlNode choice(SqlParserPos position) {
        boolean switched = !tokens.at("when");
        List<SqlNode> operands = new ArrayList<>(switched ? List.of(queries.expressions.value()) : List.of());
        do {
            tokens.expect("when");
            operands.add(queries.expressions.value());
            tokens.expect("then");
            operands.add(queries.expressions.value());
        } while (tokens.at("when"));
        operands.add(
                tokens.accept("else") ? queries.expressions.value() : nodes.constant(Literals.untypedNull(), position));
        tokens.expect("end");
        SqlNode choice = nodes.call(List.of("case", switched), position, operands, all -> {
            List<RexNode> branches = new ArrayList<>(all.subList(switched ? 1 : 0, all.size()));
            for (int i = 0; switched && i < branches.size() - 1; i += 2) {
                branches.set(i, Expressions.call("=", all.get(0), branches.get(i)));
            }
            return Expressions.call("case", branches);
        });
        return namedAfter(Util.last(operands), "case", choice);
    }

    /** {@code DATE '2024-01-31'} and its like. */
    private Optional<SqlNode> typedLiteral(SqlParserPos position) {
        if (!TypeName.isBeforeText(tokens)) {
            return Optional.empty();
        }
        TypeName type = TypeName.parseBeforeText(tokens);
        if (tokens.peek().kind() != Kind.TEXT) {
            throw tokens.expected("a value in single quotes");
        }
        String text = tokens.next().text();
        if (type.name().equals("interval")
                && INTERVAL_UNITS.contains(tokens.peek().key())) {
            if (!text.strip().matches("[+-]?\\d+") || tokens.peek(1).key().equals("to")) {
                throw tokens.unsupported("This form of INTERVAL, unlike INTERVAL '1 day 2 hours',");
            }
            text += " " + tokens.next().key();
            if (tokens.at("(")) {
                tokens.inParentheses(tokens::next);
            }
        }
        return Optional.of(cast(nodes.constant(Literals.quoted(text), position), type, false, position));
    }

    private SqlNode columnOrCall() {
        tokens.accept("pg_catalog", ".");
        boolean sided = tokens.at("left", "(") || tokens.at("right", "(");
        if (sided || (tokens.atName() && tokens.peek(1).key().equals("("))) {
            Token name = tokens.next();
            String key = name.text().toLowerCase(Locale.ROOT);
            String label = !key.equals("trim")
                    ? key
                    : tokens.at("(", "leading") ? "ltrim" : tokens.at("(", "trailing") ? "rtrim" : "btrim";
            return named(label, calls.call(key, name.position()));
        }
        List<Token> parts = new ArrayList<>(List.of(tokens.name("an expression")));
        while (!Util.last(parts).key().equals("*") && tokens.accept(".")) {
            parts.add(tokens.at("*") ? tokens.next() : tokens.label("a column's name"));
        }
        return nodes.column(parts);
    }
}
