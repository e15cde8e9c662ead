package dev.weft.mediator.workflow.script;

import dev.weft.mediator.catalog.Name;
import java.util.List;
import java.util.Locale;

/**
 * A name of one or more parts in a line's text.
 *
 * @param isParameter whether it begins with {@code $}, which then counts to its first part
 * @param scope the places of the SELECTs that it lies in, from the outermost
 */
public record Mention(Role role, boolean isParameter, List<Part> parts, List<Integer> scope) {
    /** What a name is, as far as the tokens around it tell. */
    public enum Role {
        /** What CREATE or DROP names. */
        DEFINED,
        /** A table or view that is read. */
        TABLE,
        /** The name that FROM gives to what stands before it. */
        ALIAS,
        /** A function, a type or a reserved word. */
        KEYWORD,
        /** Mostly a column. */
        OTHER
    }

    public record Part(Name name, int start, int end) {}

    /** All in a text, in order. Strings and comments have none. */
    public static List<Mention> in(String text) {
        return new MentionScanner(new Lexed(text)).scan();
    }

    public List<Name> names() {
        return parts.stream().map(Part::name).toList();
    }

    /** Its first part, in lower case. */
    public String first() {
        return parts.get(0).name().text().toLowerCase(Locale.ROOT);
    }

    public Part last() {
        return parts.get(parts.size() - 1);
    }

    int start() {
        return parts.get(0).start();
    }

    /** Puts a text in the place of its first parts. */
    public void replace(int count, String by, Replacements edits) {
        edits.replace(start(), parts.get(count - 1).end(), by);
    }
}
