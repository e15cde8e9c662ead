package dev.weft.mediator.sql;

import dev.weft.mediator.declare.Declaration;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.syntax.Lexer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One statement whose syntax is right. Its names have not been looked up yet. */
public sealed interface Statement {
    /** A query that begins at an offset in a statement's text, so that an error can name its place in the whole. */
    record Query(String text, int start, List<@Nullable Object> parameters) implements Statement {
        public Query(String text, int start) {
            this(text, start, List.of());
        }
    }

    record Explain(Query query, boolean analyze) implements Statement {}

    /**
     * Defines something.
     *
     * @param head the text before the body
     * @param body as in {@link Definition}
     * @param preview whether it is only to be tried out
     * @param isStored whether it is a materialized view
     */
    record Create(
            Definition.Kind kind,
            String name,
            String head,
            String body,
            boolean orReplace,
            boolean preview,
            boolean isStored)
            implements Statement {
        /** What it declares, with the places in the statement as it was typed. A view declares nothing. */
        public Declaration declaration() {
            return Declarations.parse(kind, head, body);
        }
    }

    record Drop(Definition.Kind kind, String name, boolean ifExists) implements Statement {}

    static Statement parse(String text) {
        return parse(text, List.of());
    }

    static Statement parse(String text, List<@Nullable Object> parameters) {
        return new StatementParser(text, parameters).statement();
    }

    /** The statements of a script, without their semicolons. */
    static List<String> split(String script) {
        return Lexer.statements(script);
    }
}
