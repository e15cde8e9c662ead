package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.expression.Literals;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery.ColumnOrItem;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.util.Litmus;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Parses one {@code SELECT}. Where {@code GROUP BY} or {@code ORDER BY} names or numbers an item, that item is parsed
 * again in its place, because Calcite would look such names up in another order than PostgreSQL does.
 */
final class SelectParser {
    private static final Set<String> AFTER_WINDOWS = Set.of("window", "union", "intersect", "except", "order");

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;
    private final List<Item> items = new ArrayList<>();
    private final Map<String, Integer> windows = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final SqlSelect select;
    private int distinctOn = -1;

    /** An item of the select list: where it starts, and its name, which is "" for a star. */
    private record Item(int mark, String name) {}

    SelectParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
        this.select = SyntaxNodes.select(List.of(), null, tokens.peek().position());
    }

    SqlSelect select() {
        boolean tested = tokens.follows("exists", "(");
        tokens.expect("select");
        int afterWindows = findWindows();
        queries.windows.push(windows);
        if (tokens.accept("distinct", "on")) {
            distinctOn = tokens.mark();
            tokens.skipParentheses();
        } else if (tokens.accept("distinct")) {
            select.setOperand(0, SyntaxNodes.list(List.of(SqlSelectKeyword.DISTINCT.symbol(SqlParserPos.ZERO))));
        } else {
            tokens.accept("all");
        }
        // EXISTS needs no columns.
        select.setSelectList(SyntaxNodes.list(
                tested && tokens.at("from")
                        ? List.of(nodes.constant(
                                Literals.integer(1), tokens.peek().position()))
                        : tokens.commaList(this::item)));
        if (tokens.at("into")) {
            throw tokens.unsupported("SELECT INTO");
        }
        select.setFrom(tokens.accept("from") ? queries.from.clause() : null);
        select.getSelectList().replaceAll(queries.from::keepingName);
        select.setWhere(tokens.accept("where") ? queries.expressions.condition() : null);
        if (tokens.accept("group", "by")) {
            select.setGroupBy(SyntaxNodes.list(tokens.commaList(this::grouping)));
        }
        select.setHaving(tokens.accept("having") ? queries.expressions.condition() : null);
        if (tokens.at("window")) {
            tokens.skip(afterWindows - tokens.mark());
        }
        if (distinctOn >= 0) {
            select.setOrderBy(SyntaxNodes.list(List.of(firstOfEach(List.of()))));
        }
        queries.windows.pop();
        return select;
    }

    /** Adds the {@code ORDER BY} that may follow. */
    SqlSelect orderBy() {
        if (tokens.accept("order", "by")) {
            queries.windows.push(windows);
            int mark = tokens.mark();
            List<SqlNode> keys =
                    new ArrayList<>(sortKeys().stream().map(SortKey::node).toList());
            if (distinctOn >= 0) {
                keys.add(firstOfEach(tokens.replay(mark, this::sortKeys)));
            }
            select.setOrderBy(SyntaxNodes.list(keys));
            queries.windows.pop();
        }
        return select;
    }

    /** Parses the condition of {@code WITH QUALITY AS}, in which a name is a selected column's if one has it. */
    SqlNode quality() {
        queries.windows.push(windows);
        SqlNode condition = queries.expressions.condition().accept(new SqlShuttle() {
            @Override
            public SqlNode visit(SqlIdentifier column) {
                if (!column.isSimple()) {
                    return column;
                }
                List<Item> named = itemsNamed(new Name(column.getSimple(), column.isComponentQuoted(0)));
                return named.size() == 1 ? again(named.get(0)) : column;
            }

            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                boolean readsInput = call.getOperator().isAggregator()
                        || call.isA(Set.of(SqlKind.EXISTS, SqlKind.FILTER, SqlKind.WITHIN_GROUP));
                return readsInput ? call : super.visit(call);
            }
        });
        queries.windows.pop();
        return Objects.requireNonNull(condition);
    }

    /** The condition travels as a sort key, which is worked out beside the items, and may use all that they may. */
    void keep(SqlNode condition) {
        String marker = select.isDistinct() ? Markers.DISTINCT_QUALITY : Markers.QUALITY;
        select.setOperand(0, SyntaxNodes.list(List.of()));
        List<SqlNode> keys = new ArrayList<>(Objects.requireNonNullElse(select.getOrderList(), List.<SqlNode>of()));
        keys.add(
                keys.size() - (distinctOn >= 0 ? 1 : 0),
                nodes.call(
                        marker,
                        condition.getParserPosition(),
                        List.of(condition),
                        operands -> Markers.mark(marker, operands.get(0).getType(), operands)));
        select.setOrderBy(SyntaxNodes.list(keys));
    }

    /** Notes where each named window is defined, since it is used before that. Returns the mark after them. */
    private int findWindows() {
        int ahead = tokens.distanceTo(0, AFTER_WINDOWS);
        if (!tokens.peek(ahead).key().equals("window")) {
            return -1;
        }
        return tokens.replay(tokens.mark() + ahead + 1, () -> {
            tokens.commaList(() -> {
                String name = tokens.name("the window's name").text();
                tokens.expect("as");
                windows.put(name, tokens.mark());
                return tokens.skipParentheses();
            });
            return tokens.mark();
        });
    }

    private SqlNode item() {
        int mark = tokens.mark();
        SqlNode value =
                tokens.at("*") ? SqlIdentifier.star(tokens.next().position()) : queries.expressions.expression();
        if (value instanceof SqlIdentifier star && star.isStar()) {
            items.add(new Item(mark, ""));
            return value;
        }
        nodes.value(value);
        if (tokens.accept("as") || tokens.atName()) {
            SqlIdentifier alias = nodes.declare(tokens.label("a name for the column"));
            items.add(new Item(mark, alias.getSimple()));
            return SyntaxNodes.as(value, alias);
        }
        if (value instanceof SqlIdentifier column) {
            items.add(new Item(mark, Util.last(column.names)));
            return value;
        }
        String name = queries.expressions.nameOf(value);
        items.add(new Item(mark, name));
        return SyntaxNodes.as(value, new SqlIdentifier(name, value.getParserPosition()));
    }

    private List<SortKey> sortKeys() {
        return tokens.commaList(() -> queries.expressions.sortKey(key(false)));
    }

    private SqlNode key(boolean inputFirst) {
        Token token = tokens.peek();
        if (queries.atLoneKey() && tokens.atName()) {
            Name name = token.name();
            List<Item> found = itemsNamed(name);
            List<SqlNode> named = found.stream().map(this::again).toList();
            if (!named.isEmpty() && named.stream().allMatch(each -> each.equalsDeep(named.get(0), Litmus.IGNORE))) {
                tokens.next();
                List<String> before = items.stream()
                        .takeWhile(each -> !found.contains(each))
                        .map(Item::name)
                        .toList();
                if (!inputFirst && sortsByPlace() && !before.contains("")) {
                    return SqlLiteral.createExactNumeric(String.valueOf(before.size() + 1), token.position());
                }
                // The item itself, since Calcite would not see a sub-query in a copy that the name hides.
                SqlNode item = SqlUtil.stripAs(select.getSelectList().get(before.size()));
                return inputFirst ? nodes.column(new ColumnOrItem(token, item)) : named.get(0);
            }
            if (!inputFirst
                    && named.stream()
                            .anyMatch(each ->
                                    !(each instanceof SqlIdentifier column && name.matches(Util.last(column.names))))) {
                throw tokens.failure(
                        ErrorCode.AMBIGUOUS_NAME,
                        "More than one selected column is named " + name.text() + ". Use its number.");
            }
        }
        SqlNode key = queries.ordinalOrExpression();
        if (key instanceof SqlLiteral ordinal) {
            int place = ordinal.intValue(true);
            boolean afterStar =
                    items.stream().limit(place).anyMatch(item -> item.name().isEmpty());
            if (afterStar && (inputFirst || distinctOn >= 0)) {
                throw tokens.unsupported("A column's number after * in GROUP BY or with DISTINCT ON");
            }
            if (!afterStar && (place < 1 || place > items.size())) {
                throw Places.syntaxError(tokens.text(), token.position(), "The select list has no item " + place + ".");
            }
            return afterStar || (!inputFirst && sortsByPlace()) ? key : again(items.get(place - 1));
        }
        return key;
    }

    private List<Item> itemsNamed(Name name) {
        List<String> found = name.among(items.stream().map(Item::name).toList());
        return items.stream().filter(item -> found.contains(item.name())).toList();
    }

    /** With {@code DISTINCT} a sort key must be an item, and Calcite does not always know a copy for one. */
    private boolean sortsByPlace() {
        return select.isDistinct() && distinctOn < 0;
    }

    private SqlNode again(Item item) {
        return tokens.replay(item.mark(), queries.expressions::value);
    }

    /** {@code DISTINCT ON} travels as a last sort key that numbers the rows of each group. */
    private SqlNode firstOfEach(List<SortKey> order) {
        List<SqlNode> partition = tokens.replay(distinctOn, () -> tokens.listInParentheses(() -> key(false)));
        SqlParserPos position = select.getParserPosition();
        SqlNode number = new Window(partition, order, Window.Frame.DEFAULT)
                .call(nodes, "row_number", false, List.of(), position);
        return nodes.call(
                Markers.DISTINCT_ON,
                position,
                List.of(number),
                operands -> Markers.mark(Markers.DISTINCT_ON, operands.get(0).getType(), operands));
    }

    private SqlNode grouping() {
        SqlParserPos position = tokens.peek().position();
        SqlOperator operator = tokens.accept("grouping", "sets")
                ? SqlStdOperatorTable.GROUPING_SETS
                : tokens.at("rollup", "(") || tokens.at("cube", "(")
                        ? (tokens.next().key().equals("cube") ? SqlStdOperatorTable.CUBE : SqlStdOperatorTable.ROLLUP)
                        : null;
        if (operator != null) {
            return operator.createCall(position, tokens.listInParentheses(this::grouping));
        }
        if (tokens.accept("(", ")")) {
            return new SqlNodeList(position);
        }
        if (tokens.at("(")
                && !queries.atSubQuery()
                && tokens.peek(tokens.distanceTo(1, Set.of(","))).key().equals(",")) {
            return SqlStdOperatorTable.ROW.createCall(position, tokens.listInParentheses(() -> key(true)));
        }
        return key(true);
    }
}
