package dev.weft.mediator.sql;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.sql.syntax.QueryParser;
import dev.weft.mediator.sql.syntax.Tokens;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;

/** Tells the kinds of statement apart. */
final class StatementParser {
    private static final Set<String> CHANGES = Set.of(
            "insert", "update", "delete", "merge", "truncate", "alter", "copy", "grant", "revoke", "vacuum", "call");

    private final String text;
    private final Tokens tokens;

    StatementParser(String text) {
        this.text = text;
        this.tokens = new Tokens(text, 0);
    }

    Statement statement() {
        if (tokens.accept("explain")) {
            boolean analyze = tokens.accept("analyze") || tokens.accept("(", "analyze", ")");
            return new Statement.Explain(query(), analyze);
        }
        if (tokens.accept("create")) {
            boolean orReplace = tokens.accept("or", "replace");
            expectView("CREATE");
            String name = viewName();
            tokens.expect("as");
            String sql = text.substring(query().start(), tokens.endOfStatement());
            return new Statement.CreateView(name, sql, orReplace);
        }
        if (tokens.accept("drop")) {
            expectView("DROP");
            boolean ifExists = tokens.accept("if", "exists");
            String name = viewName();
            tokens.expectEnd();
            return new Statement.DropView(name, ifExists);
        }
        if (CHANGES.contains(tokens.peek().key())) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    tokens.peek().key().toUpperCase(Locale.ROOT) + " is not supported: Weft only reads its sources.");
        }
        return query();
    }

    private void expectView(String verb) {
        if (!tokens.accept("view")) {
            throw tokens.unsupported(verb + " " + tokens.peek().key().toUpperCase(Locale.ROOT));
        }
    }

    private String viewName() {
        String name = tokens.name("the view's name").text();
        if (tokens.at(".")) {
            throw tokens.error("A view belongs to no source, so its name has no dot.");
        }
        return name;
    }

    private Statement.Query query() {
        int start = tokens.peek().start();
        QueryParser.parse(tokens, Instant.now());
        return new Statement.Query(text, start);
    }
}
