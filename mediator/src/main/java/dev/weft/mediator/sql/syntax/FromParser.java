package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.expression.ArrayFunctions;
import dev.weft.mediator.sql.syntax.ParsedQuery.ColumnOrItem;
import dev.weft.mediator.sql.syntax.ParsedQuery.TableReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Parses {@code FROM}: tables, sub-queries, functions that give rows, and joins. */
final class FromParser {
    private static final Pattern MEMBERS = Pattern.compile("jsonb?_each(_text)?");

    private final QueryParser queries;
    private final Tokens tokens;
    private final SyntaxNodes nodes;
    private final List<TableReference> tables = new ArrayList<>();
    private final List<SqlIdentifier> aliases = new ArrayList<>();
    private final List<String> jsonElements = new ArrayList<>();
    private final Set<SqlSelect> laterals = Collections.newSetFromMap(new IdentityHashMap<>());

    private int clauses;

    FromParser(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
        this.nodes = queries.nodes;
    }

    SqlNode clause() {
        int clause = clauses++;
        return tokens.nested(() -> {
            SqlNode left = joins(clause, unwrapped(item(clause)));
            while (tokens.accept(",")) {
                tokens.deepen();
                SqlNode right = item(clause);
                // A lateral item must have all earlier tables on its left, so it joins before what follows it.
                left = isLateral(right) ? joins(clause, cross(left, right)) : cross(left, joins(clause, right));
            }
            return left;
        });
    }

    /** The first item has no table before it, so it is a plain sub-query even if it is lateral. */
    private SqlNode unwrapped(SqlNode first) {
        if (isLateral(first)) {
            SqlSelect query = ((SqlCall) ((SqlCall) first).operand(0)).operand(0);
            laterals.remove(query);
            ((SqlCall) first).setOperand(0, query);
        }
        return first;
    }

    private static boolean isLateral(SqlNode item) {
        return item.getKind() == SqlKind.AS && ((SqlCall) item).operand(0).getKind() == SqlKind.LATERAL;
    }

    private SqlNode joins(int clause, SqlNode first) {
        SqlNode left = first;
        while (true) {
            if (tokens.accept("cross", "join")) {
                tokens.deepen();
                left = cross(left, item(clause));
                continue;
            }
            SqlParserPos position = tokens.peek().position();
            boolean natural = tokens.accept("natural");
            JoinType type = joinType();
            if (type == null) {
                if (natural) {
                    throw tokens.expected("JOIN");
                }
                return left;
            }
            tokens.deepen();
            SqlNode right = item(clause);
            if (natural) {
                left = join(position, left, true, type, right, JoinConditionType.NONE, null);
            } else if (tokens.accept("using")) {
                SqlNodeList columns = SyntaxNodes.list(
                        tokens.listInParentheses(() -> nodes.column(List.of(tokens.name("a column")))));
                left = join(position, left, false, type, right, JoinConditionType.USING, columns);
            } else {
                right = joins(clause, right);
                tokens.expect("on");
                left = join(position, left, false, type, right, JoinConditionType.ON, queries.expressions.condition());
            }
        }
    }

    private @Nullable JoinType joinType() {
        if (tokens.accept("join") || tokens.accept("inner", "join")) {
            return JoinType.INNER;
        }
        if (!tokens.at("left") && !tokens.at("right") && !tokens.at("full")) {
            return null;
        }
        JoinType type = JoinType.valueOf(tokens.next().key().toUpperCase(Locale.ROOT));
        tokens.accept("outer");
        tokens.expect("join");
        return type;
    }

    private static SqlNode cross(SqlNode left, SqlNode right) {
        return join(right.getParserPosition(), left, false, JoinType.CROSS, right, JoinConditionType.NONE, null);
    }

    private static SqlNode join(
            SqlParserPos position,
            SqlNode left,
            boolean natural,
            JoinType type,
            SqlNode right,
            JoinConditionType conditionType,
            @Nullable SqlNode condition) {
        return new SqlJoin(
                position,
                left,
                SqlLiteral.createBoolean(natural, position),
                type.symbol(position),
                right,
                conditionType.symbol(position),
                condition);
    }

    private SqlNode item(int clause) {
        boolean lateral = tokens.accept("lateral");
        SqlIdentifier unnamed =
                new SqlIdentifier("unnamed#" + tokens.mark(), tokens.peek().position());
        if (queries.atSubQuery()) {
            SqlNode query = queries.subQuery();
            return named(lateral ? lateral(SyntaxNodes.selectAll(query)) : query, alias().orElse(unnamed));
        }
        if (tokens.at("(")) {
            SqlNode joined = tokens.inParentheses(() -> joins(clause, item(clause)));
            if (tokens.at("as") || tokens.atName()) {
                throw tokens.unsupported("A name for a join in parentheses");
            }
            return joined;
        }
        if (tokens.atName() && tokens.peek(1).key().equals("(")) {
            return function();
        }
        List<Token> parts = new ArrayList<>(List.of(tokens.name("a table")));
        while (tokens.accept(".")) {
            parts.add(tokens.label("a table's name"));
        }
        SqlIdentifier name = SyntaxNodes.path(parts);
        Optional<SqlIdentifier> given = alias();
        SqlIdentifier alias = given.orElseGet(() -> declare(Util.last(parts)));
        if (!queries.commonTables.resolves(name)) {
            tables.add(new TableReference(name, alias, given.isPresent(), clause));
        }
        if (tokens.at("tablesample")) {
            throw tokens.unsupported("TABLESAMPLE");
        }
        return named(name, alias);
    }

    /** A function in {@code FROM} is read as {@code LATERAL (SELECT function(...))}. */
    private SqlNode function() {
        Token name = tokens.peek();
        int mark = tokens.mark();
        SqlParserPos position = name.position();
        List<SqlNode> calls = new ArrayList<>(columnsOfFunction());
        boolean ordinality = tokens.accept("with", "ordinality");
        if (ordinality && calls.size() > 1 && name.key().equals("unnest")) {
            throw tokens.unsupported("WITH ORDINALITY on several arrays");
        }
        SqlIdentifier alias = alias().orElseGet(() -> declare(name));
        List<String> names = new ArrayList<>(
                MEMBERS.matcher(name.key()).matches()
                        ? List.of("key", "value")
                        : Collections.nCopies(
                                calls.size(),
                                name.key().contains("_array_elements")
                                        ? "value"
                                        : calls.size() > 1 ? name.text() : alias.getSimple()));
        if (ordinality) {
            SqlNode again = tokens.replay(mark, this::columnsOfFunction).get(0);
            calls.add(nodes.call(
                    "ordinality", position, List.of(again), operands -> ArrayFunctions.ordinality(operands.get(0))));
            names.add("ordinality");
        }
        List<SqlNode> items = new ArrayList<>();
        for (String column : names) {
            items.add(SyntaxNodes.as(calls.get(items.size()), new SqlIdentifier(column, position)));
        }
        if (!tokens.at("(") && names.get(0).equals("value")) {
            jsonElements.add(alias.getSimple());
        }
        return named(lateral(SyntaxNodes.select(items, null, position)), alias);
    }

    private List<SqlNode> columnsOfFunction() {
        Token name = tokens.peek();
        SqlParserPos position = name.position();
        if (tokens.accept("unnest")) {
            return tokens.listInParentheses(queries.expressions::value).stream()
                    .map(array -> nodes.call(ArrayFunctions.UNNEST, position, array))
                    .toList();
        }
        if (!MEMBERS.matcher(name.key()).matches()) {
            return List.of(queries.expressions.value());
        }
        tokens.next();
        SqlNode object = tokens.inParentheses(queries.expressions::value);
        SqlNode value = nodes.call(ArrayFunctions.UNNEST, position, nodes.call("json_values", position, object));
        return List.of(
                nodes.call("json_object_keys", position, object),
                name.key().endsWith("_text") ? nodes.call("json_text", position, value) : value);
    }

    private SqlNode lateral(SqlSelect query) {
        laterals.add(query);
        return SqlStdOperatorTable.LATERAL.createCall(query.getParserPosition(), query);
    }

    private Optional<SqlIdentifier> alias() {
        return tokens.accept("as") || tokens.atName()
                ? Optional.of(declare(tokens.name("a name for the table")))
                : Optional.empty();
    }

    private SqlNode named(SqlNode item, SqlIdentifier alias) {
        List<SqlNode> operands = new ArrayList<>(List.of(item, alias));
        if (tokens.at("(")) {
            operands.addAll(columnNames());
        }
        return SqlStdOperatorTable.AS.createCall(item.getParserPosition(), operands);
    }

    List<SqlIdentifier> columnNames() {
        return tokens.listInParentheses(() -> nodes.declare(tokens.label("a name for a column")));
    }

    private SqlIdentifier declare(Token alias) {
        aliases.add(SyntaxNodes.path(List.of(alias)));
        return Util.last(aliases);
    }

    /**
     * Parses a query. The elements of a JSON array in its {@code FROM} are a column named {@code value}, and within that
     * query the table's name stands for it too.
     */
    SqlNode resolvingJsonElements(Supplier<SqlNode> query) {
        int firstColumn = nodes.columns().size();
        int firstTable = jsonElements.size();
        SqlNode parsed = query.get();
        List<String> own = jsonElements.subList(firstTable, jsonElements.size());
        for (SqlIdentifier column : Util.skip(nodes.columns(), firstColumn)) {
            if (namesOneOf(column, own) && !(column instanceof ColumnOrItem)) {
                SqlParserPos position = column.getParserPosition();
                column.setNames(List.of(column.getSimple(), "value"), List.of(position, position));
            }
        }
        own.clear();
        return parsed;
    }

    /** An item of the select list that is the name of such a table keeps that name. */
    SqlNode keepingName(SqlNode item) {
        return item instanceof SqlIdentifier column && namesOneOf(column, jsonElements)
                ? SyntaxNodes.as(column, new SqlIdentifier(column.getSimple(), SqlParserPos.ZERO))
                : item;
    }

    private static boolean namesOneOf(SqlIdentifier column, List<String> tables) {
        return column.isSimple() && tables.stream().anyMatch(column.getSimple()::equalsIgnoreCase);
    }

    List<SqlIdentifier> aliases() {
        return aliases;
    }

    List<TableReference> tables() {
        return tables;
    }

    Set<SqlSelect> laterals() {
        return laterals;
    }
}
