package dev.weft.mediator.sql.syntax;

import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Parses expressions by PostgreSQL's precedence of operators. */
final class ExpressionParser {
    /** From the loosest to the tightest. */
    enum Level {
        OR,
        AND,
        NOT,
        IS,
        COMPARISON,
        MEMBERSHIP,
        OTHER,
        SUM,
        PRODUCT,
        POWER,
        ZONE,
        SIGN;

        Level tighter() {
            return values()[Arrays.asList(values()).indexOf(this) + 1];
        }
    }

    private static final Set<String> MEMBERSHIP = Set.of("between", "in", "like", "ilike", "similar");
    private static final Set<String> NO_OPERATOR = Set.of(",", "(", ")", "[", "]", ";", ".", ":", "=>", ":=");

    private final Tokens tokens;
    private final SyntaxNodes nodes;
    private final PrimaryParser primaries;
    private final PredicateParser predicates;

    ExpressionParser(QueryParser queries) {
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
        this.primaries = new PrimaryParser(queries);
        this.predicates = new PredicateParser(queries);
    }

    /** One value. */
    SqlNode value() {
        return nodes.value(expression());
    }

    SqlNode condition() {
        return nodes.call("and", tokens.peek().position(), expression());
    }

    /** A value, a row of values as a list, or {@code table.*}. */
    SqlNode expression() {
        return expression(Level.OR);
    }

    /** An expression whose operators bind at least this tightly. */
    SqlNode expression(Level loosest) {
        return tokens.nested(() -> {
            SqlNode left = prefixed();
            for (Level level = level(); level != null && level.compareTo(loosest) >= 0; level = level()) {
                tokens.deepen();
                left = infix(left, level);
            }
            return left;
        });
    }

    /** An item of an {@code ORDER BY} in which names and numbers stand for no selected column. */
    SortKey sortKey() {
        return sortKey(value());
    }

    /** The rest of an item of {@code ORDER BY}. */
    SortKey sortKey(SqlNode value) {
        boolean descending = !tokens.accept("asc") && tokens.accept("desc");
        boolean nullsFirst = tokens.accept("nulls", "first") || (!tokens.accept("nulls", "last") && descending);
        return new SortKey(value, descending, nullsFirst);
    }

    /** The name of a result column that has no alias. */
    String nameOf(SqlNode value) {
        return primaries.nameOf(value);
    }

    private SqlNode prefixed() {
        SqlParserPos position = tokens.peek().position();
        if (tokens.accept("not")) {
            return nodes.call("not", position, expression(Level.NOT));
        }
        if (tokens.at("-") || tokens.at("+")) {
            String sign = tokens.next().key();
            return nodes.call(sign, position, expression(Level.SIGN));
        }
        return primaries.withSuffixes();
    }

    private @Nullable Level level() {
        Token next = tokens.peek();
        return switch (next.key()) {
            case "or" -> Level.OR;
            case "and" -> Level.AND;
            case "is", "isnull", "notnull" -> Level.IS;
            case "=", "<>", "<", "<=", ">", ">=" -> Level.COMPARISON;
            case "not" -> MEMBERSHIP.contains(tokens.peek(1).key()) ? Level.MEMBERSHIP : null;
            case "+", "-" -> Level.SUM;
            case "*", "/", "%" -> Level.PRODUCT;
            case "^" -> Level.POWER;
            case "at" -> tokens.at("at", "time", "zone") ? Level.ZONE : null;
            case "collate" -> Level.ZONE;
            case "overlaps" -> tokens.at("overlaps", "(") ? Level.MEMBERSHIP : null;
            default ->
                MEMBERSHIP.contains(next.key())
                        ? Level.MEMBERSHIP
                        : next.kind() == Kind.SIGN && !NO_OPERATOR.contains(next.key()) ? Level.OTHER : null;
        };
    }

    private SqlNode infix(SqlNode left, Level level) {
        Token operator = tokens.peek();
        return switch (level) {
            case OR, AND -> {
                List<SqlNode> operands = new ArrayList<>(List.of(left));
                while (tokens.accept(operator.key())) {
                    operands.add(expression(level.tighter()));
                }
                yield nodes.call(operator.key(), operator.position(), operands);
            }
            case IS -> predicates.is(left);
            case COMPARISON -> predicates.comparison(left);
            case MEMBERSHIP ->
                operator.key().equals("overlaps")
                        ? primaries.named("overlaps", predicates.membership(left))
                        : predicates.membership(left);
            case ZONE -> {
                if (tokens.accept("at", "time", "zone")) {
                    yield primaries.named(
                            "timezone", nodes.call("timezone", operator.position(), expression(Level.SIGN), left));
                }
                if (!tokens.peek(1).text().equals("C")) {
                    throw tokens.unsupported("A collation other than \"C\"");
                }
                tokens.skip(2);
                yield left;
            }
            default -> {
                tokens.next();
                yield nodes.call(operator.key(), operator.position(), left, expression(level.tighter()));
            }
        };
    }
}
