package dev.weft.mediator.sql.syntax;

import dev.weft.mediator.sql.syntax.ParsedQuery.Unsteady;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Parses whole queries: {@code WITH}, set operations, {@code VALUES}, and the ordering and limits around them. */
public final class QueryParser {
    private static final Set<String> STARTS = Set.of("select", "with", "values", "table");
    private static final Set<String> CONTINUATIONS =
            Set.of(")", "union", "intersect", "except", "order", "limit", "offset", "fetch", "with");

    final Tokens tokens;
    final SyntaxNodes nodes;
    final ExpressionParser expressions;
    final FromParser from;

    final CommonTables commonTables;

    /** For each enclosing {@code SELECT}, the innermost first, where its named windows are defined. */
    final Deque<Map<String, Integer>> windows = new ArrayDeque<>();

    private final Instant now;
    private final Set<Unsteady> unsteady = EnumSet.noneOf(Unsteady.class);

    private OptionalDouble cleaning = OptionalDouble.empty();

    /** The number of queries around the one being parsed. */
    private int enclosing;

    private QueryParser(Tokens tokens, Instant now) {
        this.tokens = tokens;
        this.now = now;
        this.nodes = new SyntaxNodes(tokens);
        this.expressions = new ExpressionParser(this);
        this.from = new FromParser(this);
        this.commonTables = new CommonTables(this);
    }

    /** A parser for a part of another statement, to check its syntax. */
    static QueryParser inside(Tokens tokens) {
        return new QueryParser(tokens, Instant.now());
    }

    /** Parses the rest of a statement as a query, in which the current time is {@code now}. */
    public static ParsedQuery parse(Tokens tokens, Instant now) {
        QueryParser parser = new QueryParser(tokens, now);
        SqlNode root = parser.query();
        if (tokens.at("for")) {
            throw tokens.unsupported((tokens.peek().key() + " " + tokens.peek(1).key()).toUpperCase(Locale.ROOT));
        }
        tokens.expectEnd();

        return new ParsedQuery(
                tokens.text(),
                root,
                parser.from.tables(),
                parser.nodes.columns(),
                parser.nodes.declared(),
                parser.from.aliases(),
                parser.from.laterals(),
                parser.commonTables.recursions(),
                parser.cleaning,
                parser.unsteady);
    }

    /** The statement's time, on which the query depends from now on. */
    Instant now() {
        dependsOn(Unsteady.TIME);
        return now.truncatedTo(ChronoUnit.MICROS);
    }

    /** The same for its date alone. */
    LocalDate today() {
        dependsOn(Unsteady.DATE);
        return LocalDate.ofInstant(now, ZoneOffset.UTC);
    }

    void dependsOn(Unsteady value) {
        unsteady.add(value);
    }

    /** Whether a query in parentheses comes next, and not an expression or a join that starts with one. */
    boolean atSubQuery() {
        int open = 0;
        while (open <= Tokens.DEEPEST_NESTING && tokens.peek(open).key().equals("(")) {
            open++;
        }
        if (open == 0 || !STARTS.contains(tokens.peek(open).key())) {
            return false;
        }
        if (tokens.peek(open).key().equals("values")
                && !tokens.peek(open + 1).key().equals("(")) {
            return false;
        }
        for (int ahead = open; open > 1; open--) {
            ahead = tokens.distanceTo(ahead, Set.of()) + 1;
            if (!CONTINUATIONS.contains(tokens.peek(ahead).key())) {
                return false;
            }
        }
        return true;
    }

    SqlNode subQuery() {
        enclosing++;
        SqlNode query = tokens.inParentheses(this::query);
        enclosing--;
        return query;
    }

    private SqlNode query() {
        SqlParserPos position = tokens.peek().position();
        return tokens.accept("with") ? commonTables.with(position, this::ordered) : ordered();
    }

    private SqlNode ordered() {
        return tokens.nested(() -> from.resolvingJsonElements(() -> {
            SelectParser select = tokens.at("select") ? new SelectParser(this) : null;
            SqlNode first = select == null ? primary() : select.select();
            SqlNode query = unions(first);
            if (!Set.of("order", "limit", "offset", "fetch", "with")
                    .contains(tokens.peek().key())) {
                return query;
            }
            return select != null && query.equals(first) ? ending(select) : ending(SyntaxNodes.selectAll(query));
        }));
    }

    private SqlSelect ending(SelectParser parser) {
        List<SqlNode> quality = new ArrayList<>();
        SqlSelect select = ending(parser::orderBy, () -> quality.add(parser.quality()));
        quality.forEach(parser::keep);
        return select;
    }

    private SqlSelect ending(SqlSelect all) {
        return ending(
                () -> {
                    if (tokens.accept("order", "by")) {
                        all.setOrderBy(SyntaxNodes.list(tokens.commaList(
                                () -> expressions.sortKey(ordinalOrExpression()).node())));
                    }
                    return all;
                },
                () -> all.setWhere(expressions.condition()));
    }

    /** {@code WITH QUALITY AS} and {@code WITH CLEANING} may each stand once before, between or after the others. */
    private SqlSelect ending(Supplier<SqlSelect> order, Runnable quality) {
        boolean seen = withClauses(quality, false);
        SqlSelect select = order.get();
        seen = withClauses(quality, seen);
        new LimitParser(tokens, expressions).limit(select);
        withClauses(quality, seen);
        return select;
    }

    /** Returns whether the query now has a {@code WITH QUALITY AS}. */
    private boolean withClauses(Runnable quality, boolean seen) {
        if (tokens.at("with", "cleaning") && enclosing > 0) {
            throw tokens.error("WITH CLEANING ends a whole query or a view. To clean only this part, make it a view.");
        }
        if (tokens.at("with", "cleaning") && cleaning.isEmpty()) {
            cleaning = CleaningClause.parse(tokens);
            return withClauses(quality, seen);
        }
        if (!tokens.at("with", "quality")) {
            return seen;
        }
        if (seen) {
            throw tokens.error("A query has one WITH QUALITY AS. Join the conditions with AND.");
        }
        tokens.skip(2);
        tokens.expect("as");
        quality.run();
        return withClauses(quality, true);
    }

    /** Whether the next token is a whole sort or group key by itself. */
    boolean atLoneKey() {
        Token after = tokens.peek(1);
        return after.kind() == Kind.END
                || CONTINUATIONS.contains(after.key())
                || Set.of(",", ";", "asc", "desc", "nulls", "having", "window").contains(after.key());
    }

    SqlNode ordinalOrExpression() {
        return atLoneKey()
                        && tokens.peek().text().matches("\\d{1,9}")
                        && tokens.peek().kind() == Kind.NUMBER
                ? SqlLiteral.createExactNumeric(
                        tokens.peek().text(), tokens.next().position())
                : expressions.value();
    }

    private SqlNode unions(SqlNode first) {
        SqlNode left = intersections(first);
        while (tokens.at("union") || tokens.at("except")) {
            Token word = tokens.next();
            boolean all = quantifier();
            SqlOperator operator = word.key().equals("union")
                    ? (all ? SqlStdOperatorTable.UNION_ALL : SqlStdOperatorTable.UNION)
                    : (all ? SqlStdOperatorTable.EXCEPT_ALL : SqlStdOperatorTable.EXCEPT);
            left = operator.createCall(word.position(), left, intersections(primary()));
        }
        return left;
    }

    private SqlNode intersections(SqlNode first) {
        SqlNode left = first;
        while (tokens.at("intersect")) {
            SqlParserPos position = tokens.next().position();
            SqlOperator operator = quantifier() ? SqlStdOperatorTable.INTERSECT_ALL : SqlStdOperatorTable.INTERSECT;
            left = operator.createCall(position, left, primary());
        }
        return left;
    }

    private boolean quantifier() {
        tokens.deepen();
        return !tokens.accept("distinct") && tokens.accept("all");
    }

    private SqlNode primary() {
        SqlParserPos position = tokens.peek().position();
        if (tokens.at("select")) {
            return new SelectParser(this).select();
        } else if (tokens.at("(")) {
            SqlNode query = subQuery();
            return query instanceof SqlWith ? SyntaxNodes.selectAll(query) : query;
        } else if (tokens.accept("table")) {
            return SyntaxNodes.select(List.of(SqlIdentifier.star(position)), from.clause(), position);
        } else if (tokens.accept("values")) {
            return values(position);
        }
        throw tokens.expected("SELECT");
    }

    private SqlNode values(SqlParserPos position) {
        List<SqlCall> rows = tokens.commaList(() -> SqlStdOperatorTable.ROW.createCall(
                tokens.peek().position(), tokens.listInParentheses(expressions::value)));
        List<SqlNode> named = new ArrayList<>();
        named.add(SqlStdOperatorTable.VALUES.createCall(position, rows));
        named.add(new SqlIdentifier("values", position));
        for (int i = 1; i <= rows.get(0).operandCount(); i++) {
            named.add(new SqlIdentifier("column" + i, position));
        }
        return SyntaxNodes.select(
                List.of(SqlIdentifier.star(position)), SqlStdOperatorTable.AS.createCall(position, named), position);
    }
}
