package dev.weft.mediator.workflow.script;

import dev.weft.mediator.sql.syntax.Lexer;
import dev.weft.mediator.sql.syntax.Token;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.List;

/** A text and its tokens. Before the first and after the last there is only the end. */
final class Lexed {
    private final String text;
    private final List<Token> tokens;

    Lexed(String text) {
        this.text = text;
        this.tokens = Lexer.tokens(text);
    }

    int size() {
        return tokens.size() - 1;
    }

    Token token(int at) {
        return tokens.get(at < 0 || at > size() ? size() : at);
    }

    boolean is(int at, String key) {
        return token(at).key().equals(key);
    }

    boolean isName(int at) {
        return token(at).kind() == Kind.WORD || token(at).kind() == Kind.QUOTED_NAME;
    }

    /** The text of the tokens from one up to another. */
    String between(int from, int to) {
        return from >= to
                ? ""
                : text.substring(token(from).start(), token(to - 1).end());
    }
}
