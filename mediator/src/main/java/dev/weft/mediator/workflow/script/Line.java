package dev.weft.mediator.workflow.script;

import dev.weft.mediator.sql.syntax.Lexer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/**
 * One instruction of a script, which may take several lines of its file.
 *
 * @param number the line at which it begins, or 0 if it was not read from a file
 * @param head the command with its arguments and options, or "" for plain SQL
 * @param sql the statement, or "" if the command takes none
 */
public record Line(int number, Verb verb, String head, String sql) {
    private static final int TITLE_WIDTH = 70;

    public static Line of(Verb verb, String rest, String sql) {
        return new Line(0, verb, verb == Verb.SQL && rest.isEmpty() ? "" : (verb + " " + rest).strip(), sql);
    }

    /** Without its semicolon. */
    public String text() {
        return head.isEmpty() || sql.isEmpty() ? head + sql : head + ": " + sql;
    }

    /** Its beginning, on one line. */
    public String title() {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(text()), TITLE_WIDTH);
    }

    public Line edited(UnaryOperator<String> ofHead, UnaryOperator<String> ofSql) {
        return new Line(number, verb, ofHead.apply(head), ofSql.apply(sql));
    }

    /** The arguments and options, once the parameters are filled in. */
    public CommandCall call() {
        return new CommandParser(verb, head).call();
    }

    public boolean isDrop() {
        return new Lexed(sql).is(0, "drop");
    }

    /** Its tokens, so that it is the same after a change of spaces or comments. */
    public String spelling() {
        return Lexer.tokens(text()).stream()
                .map(token -> token.kind() + token.text())
                .collect(Collectors.joining(" "));
    }
}
