package dev.weft.mediator.sql.syntax;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.sql.syntax.ParsedQuery.RecursiveTable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlBasicVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Parses the items of {@code WITH}, and knows which are in scope.
 *
 * <p>Calcite is never told of recursion. It sees {@code t AS (WITH t AS (first) first UNION step)}, which gives every
 * name its type, and the converter puts the previous round in the place of the inner {@code t}.
 */
final class CommonTables {
    private final QueryParser queries;
    private final Tokens tokens;
    private final Deque<Item> inScope = new ArrayDeque<>();
    private final List<RecursiveTable> recursions = new ArrayList<>();

    private record Item(String name, List<SqlIdentifier> references) {}

    CommonTables(QueryParser queries) {
        this.queries = queries;
        this.tokens = queries.tokens;
    }

    /** Whether the name is that of an item in scope. The reference is noted. */
    boolean resolves(SqlIdentifier reference) {
        Name name = new Name(reference.names.get(0), reference.isComponentQuoted(0));
        Optional<Item> found = inScope.stream()
                .filter(item -> reference.isSimple() && name.matches(item.name()))
                .findFirst();
        found.ifPresent(item -> {
            reference.setNames(List.of(item.name()), List.of(reference.getParserPosition()));
            item.references().add(reference);
        });
        return found.isPresent();
    }

    /** What follows {@code WITH}. */
    SqlNode with(SqlParserPos position, Supplier<SqlNode> body) {
        boolean recursive = tokens.accept("recursive");
        Set<String> names = new HashSet<>();
        List<SqlNode> items = tokens.commaList(() -> item(recursive, names));
        SqlNode query = body.get();
        items.forEach(item -> inScope.pop());
        return new SqlWith(position, SyntaxNodes.list(items), query);
    }

    private SqlNode item(boolean recursive, Set<String> names) {
        tokens.deepen();
        Token name = tokens.name("a name for the query");
        if (!names.add(name.kind() == Token.Kind.WORD ? name.key() : name.text())) {
            throw tokens.failure(
                    name.position(),
                    ErrorCode.INVALID_QUERY,
                    "This WITH has two queries named " + name.text() + ". Rename one.");
        }
        SqlNodeList columns = tokens.at("(") ? SyntaxNodes.list(queries.from.columnNames()) : null;
        tokens.expect("as");
        if (!tokens.accept("materialized")) {
            tokens.accept("not", "materialized");
        }
        Item item = new Item(name.text(), new ArrayList<>());
        if (recursive) {
            inScope.push(item);
        }
        int mark = tokens.mark();
        SqlNode query = queries.subQuery();
        if (!recursive) {
            inScope.push(item);
        } else if (!item.references().isEmpty()) {
            if (query.getKind() != SqlKind.UNION
                    || item.references().size() > 1
                    || holds(((SqlCall) query).operand(0), item.references().get(0))) {
                throw tokens.failure(
                        name.position(),
                        ErrorCode.INVALID_QUERY,
                        "The recursive query " + name.text()
                                + " must be two parts with UNION or UNION ALL between them,"
                                + " and read itself once, in the second.");
            }
            SqlSelect previous = SyntaxNodes.selectAll(((SqlCall) tokens.replay(mark, queries::subQuery)).operand(0));
            recursions.add(new RecursiveTable((SqlCall) query, previous));
            query = new SqlWith(name.position(), SyntaxNodes.list(List.of(named(name, columns, previous))), query);
        }
        if (tokens.at("search") || tokens.at("cycle")) {
            throw tokens.unsupported("SEARCH or CYCLE in a recursive query");
        }
        return named(name, columns, query);
    }

    private static SqlNode named(Token name, @Nullable SqlNodeList columns, SqlNode query) {
        return new SqlWithItem(
                name.position(),
                SyntaxNodes.path(List.of(name)),
                columns,
                query,
                SqlLiteral.createBoolean(false, name.position()));
    }

    private static boolean holds(SqlNode query, SqlIdentifier reference) {
        Set<SqlIdentifier> names = Collections.newSetFromMap(new IdentityHashMap<>());
        query.accept(new SqlBasicVisitor<Boolean>() {
            @Override
            public Boolean visit(SqlIdentifier name) {
                return names.add(name);
            }
        });
        return names.contains(reference);
    }

    List<RecursiveTable> recursions() {
        return recursions;
    }
}
