package dev.weft.mediator.workflow.script;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.sql.syntax.Token;
import dev.weft.mediator.sql.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads {@code verb argument... option=value...}. */
final class CommandParser {
    private final Verb verb;
    private final Lexed text;
    private int at;

    CommandParser(Verb verb, String head) {
        this.verb = verb;
        this.text = new Lexed(head);
        this.at = verb.length();
    }

    CommandCall call() {
        List<List<@Nullable String>> arguments = new ArrayList<>();
        Map<String, List<@Nullable String>> options = new HashMap<>();
        while (at < text.size()) {
            if (text.token(at).kind() == Kind.WORD && text.is(at + 1, "=")) {
                String option = text.token(at).key();
                if (!verb.options().contains(option)) {
                    throw wrong(verb + " has no option " + option + "."
                            + (verb.options().isEmpty() ? "" : " It has " + String.join(", ", verb.options()) + "."));
                }
                at += 2;
                if (options.put(option, values()) != null) {
                    throw wrong(option + " is given twice. Several values are written (a, b).");
                }
            } else {
                arguments.add(values());
            }
        }
        if (!verb.takes(arguments.size())) {
            throw wrong(verb + " takes " + verb.arity() + ", but has " + arguments.size()
                    + ". Text goes in single quotes, and a semicolon ends the line.");
        }
        return new CommandCall(verb, arguments, options);
    }

    private List<@Nullable String> values() {
        List<@Nullable String> values = new ArrayList<>();
        if (!accept("(")) {
            values.add(value());
        } else if (!accept(")")) {
            do {
                values.add(value());
            } while (accept(","));
            if (!accept(")")) {
                throw wrong("A list is written (a, b).");
            }
        }
        return values;
    }

    /** A name of several parts keeps the quotes that tell them apart. */
    private @Nullable String value() {
        if (accept("null")) {
            return null;
        }
        String sign = text.is(at, "-") && text.token(at + 1).kind() == Kind.NUMBER && accept("-") ? "-" : "";
        Token first = text.token(at++);
        if (first.kind() == Kind.SIGN || first.kind() == Kind.END) {
            throw wrong("A value is missing" + (first.kind() == Kind.END ? "" : " at " + first.text())
                    + ". Text goes in single quotes, and an option is written name=value.");
        }
        if (!text.isName(at - 1) || !text.is(at, ".")) {
            return sign + first.text();
        }
        StringBuilder name = new StringBuilder(SqlNames.identifier(first.text()));
        while (text.isName(at + 1) && accept(".")) {
            name.append('.').append(SqlNames.identifier(text.token(at++).text()));
        }
        return name.toString();
    }

    private boolean accept(String key) {
        boolean found = text.is(at, key);
        at += found ? 1 : 0;
        return found;
    }

    private static WeftException wrong(String problem) {
        return new WeftException(ErrorCode.SYNTAX_ERROR, problem);
    }
}
