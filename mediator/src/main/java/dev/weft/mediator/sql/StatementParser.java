package dev.weft.mediator.sql;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.wording.Plurals;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.syntax.QueryParser;
import dev.weft.mediator.sql.syntax.Tokens;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the kinds of statement apart. */
final class StatementParser {
    private static final Set<String> CHANGES = Set.of(
            "insert", "update", "delete", "merge", "truncate", "alter", "copy", "grant", "revoke", "vacuum", "call");

    private final String text;
    private final Tokens tokens;
    private final List<@Nullable Object> parameters;

    StatementParser(String text, List<@Nullable Object> parameters) {
        this.text = text;
        this.tokens = new Tokens(text, 0, parameters);
        this.parameters = parameters;
    }

    Statement statement() {
        int needed = tokens.parameterCount();
        if (needed > 0 && (tokens.at("create") || tokens.at("explain", "create"))) {
            throw tokens.error(
                    "What CREATE defines is kept as text, so it cannot have parameters. Write the values out.");
        }
        if (needed != parameters.size()) {
            throw invalidArgument("The statement has " + Plurals.count(needed, "parameter") + ", but "
                    + parameters.size() + (parameters.size() == 1 ? " value was" : " values were") + " given.");
        }
        if (tokens.accept("explain", "create")) {
            return create(true);
        }
        if (tokens.accept("explain")) {
            boolean analyze = tokens.accept("analyze") || tokens.accept("(", "analyze", ")");
            return new Statement.Explain(query(), analyze);
        }
        if (tokens.accept("create")) {
            return create(false);
        }
        if (tokens.accept("drop")) {
            acceptMaterialized();
            Definition.Kind kind = kind("DROP");
            boolean ifExists = tokens.accept("if", "exists");
            String name = name(kind);
            tokens.expectEnd();
            return new Statement.Drop(kind, name, ifExists);
        }
        if (tokens.at("refresh")) {
            throw new WeftException(ErrorCode.NOT_SUPPORTED, "REFRESH is not supported. Run `weft view refresh`.");
        }
        if (CHANGES.contains(tokens.peek().key())) {
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    tokens.peek().key().toUpperCase(Locale.ROOT) + " is not supported: Weft only reads its sources.");
        }
        return query();
    }

    private Statement create(boolean preview) {
        boolean orReplace = tokens.accept("or", "replace");
        boolean isStored = acceptMaterialized();
        Definition.Kind kind = kind("CREATE");
        String name = name(kind);
        if (kind == Definition.Kind.VIEW) {
            tokens.expect("as");
        }
        int start = tokens.peek().start();
        if (kind == Definition.Kind.VIEW) {
            query();
        } else {
            Declarations.parse(kind, tokens);
        }
        return new Statement.Create(
                kind,
                name,
                text.substring(0, start),
                text.substring(start, tokens.endOfStatement()),
                orReplace,
                preview,
                isStored);
    }

    private boolean acceptMaterialized() {
        boolean found = tokens.accept("materialized");
        if (found && !tokens.at("view")) {
            throw tokens.error("Only a view can be materialized: write MATERIALIZED VIEW.");
        }
        return found;
    }

    private Definition.Kind kind(String verb) {
        String word = tokens.peek().key();
        Definition.Kind kind = Definition.Kind.of(word)
                .filter(known -> known == Definition.Kind.VIEW || Declarations.knows(known))
                .orElseThrow(() -> tokens.unsupported(verb + " " + word.toUpperCase(Locale.ROOT)));
        tokens.expect(word);
        return kind;
    }

    private String name(Definition.Kind kind) {
        String name = tokens.name("the " + kind + "'s name").text();
        if (tokens.at(".")) {
            throw tokens.error("A " + kind + " belongs to no source, so its name has no dot.");
        }
        return name;
    }

    private Statement.Query query() {
        int start = tokens.peek().start();
        QueryParser.parse(tokens, Instant.now());
        return new Statement.Query(text, start, parameters);
    }
}
