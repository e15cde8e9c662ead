package dev.weft.mediator.workflow.script;

import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.sql.syntax.Token;
import dev.weft.mediator.workflow.script.Mention.Part;
import dev.weft.mediator.workflow.script.Mention.Role;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/**
 * Tells tables from columns by where they stand. It goes by tokens and not by the syntax tree, since a line with
 * parameters is no statement yet, and its text must stay as it was typed.
 */
final class MentionScanner {
    private static final Set<String> KINDS = Set.of("view", "rule", "map", "match", "fusion", "exists");
    private static final Set<String> FUNCTIONS_WITH_FROM = Set.of("extract", "substring", "trim", "overlay");
    private static final Set<String> AFTER_TABLES = Set.of(("select where group having order limit window union"
                    + " intersect except values with into by similarity learn check depends repair resolve")
            .split(" ", -1));

    private final Lexed text;
    private final List<Mention> found = new ArrayList<>();
    /** By depth of parentheses: whether a comma there is followed by a table. */
    private final BitSet listsTables = new BitSet();
    /** By depth: whether FROM there parts a function's arguments. */
    private final BitSet isFunction = new BitSet();

    /** By depth: the scope of what stands there. */
    private final List<List<Integer>> scopes = new ArrayList<>(List.of(List.of()));

    private int depth;
    private int at;
    private Role expected = Role.OTHER;

    MentionScanner(Lexed text) {
        this.text = text;
    }

    List<Mention> scan() {
        if (text.is(0, "create") || text.is(0, "drop")) {
            definedName();
        }
        while (at < text.size()) {
            if ((text.is(at, "$") && text.isName(at + 1)) || (text.isName(at) && !isGrammar())) {
                Role role = expected;
                name(role);
                expected = role == Role.TABLE ? Role.ALIAS : Role.OTHER;
            } else {
                expected = after(text.token(at).key());
                at++;
            }
        }
        return found;
    }

    private void definedName() {
        while (at < text.size() && (!KINDS.contains(text.token(at - 1).key()) || text.is(at, "if"))) {
            at++;
        }
        if (text.isName(at)) {
            name(Role.DEFINED);
        }
        if (text.is(at, "on")) {
            at++;
            expected = startOfTables();
        }
    }

    /** Whether the word at hand shapes the statement. Those that are not reserved do so only after a table. */
    private boolean isGrammar() {
        String word = text.token(at).key();
        boolean endsTables = listsTables.get(depth) && expected != Role.TABLE && AFTER_TABLES.contains(word);
        return !text.is(at + 1, ".") && (SqlNames.isReserved(word) || word.equals("by") || endsTables);
    }

    /** What a name would be after the keyword or sign at hand. */
    private Role after(String key) {
        if (key.equals("(") || key.equals("[")) {
            scopes.add(depth + 1, scopes.get(depth));
            depth++;
            listsTables.set(depth, expected == Role.TABLE);
            isFunction.set(
                    depth, FUNCTIONS_WITH_FROM.contains(text.token(at - 1).key()));
            return expected == Role.TABLE ? Role.TABLE : Role.OTHER;
        }
        if (key.equals(")") || key.equals("]")) {
            if (depth > 0) {
                scopes.remove(depth--);
            }
            return listsTables.get(depth) ? Role.ALIAS : Role.OTHER;
        }
        if ((key.equals("from") && !isFunction.get(depth) && !text.is(at - 1, "distinct"))
                || key.equals("join")
                || key.equals("table")
                || (key.equals("by") && text.is(at - 1, "referenced"))
                || (key.equals(",") && listsTables.get(depth))) {
            return startOfTables();
        }
        if (key.equals("select")) {
            List<Integer> scope = new ArrayList<>(depth == 0 ? List.of() : scopes.get(depth - 1));
            scope.add(at);
            scopes.set(depth, scope);
        }
        if (AFTER_TABLES.contains(key)) {
            listsTables.clear(depth);
        }
        if (key.equals("as") && expected == Role.ALIAS) {
            return Role.ALIAS;
        }
        return key.equals("::") ? Role.KEYWORD : Role.OTHER;
    }

    private Role startOfTables() {
        listsTables.set(depth);
        return Role.TABLE;
    }

    private void name(Role role) {
        int start = text.token(at).start();
        boolean isParameter = text.is(at, "$");
        at += isParameter ? 1 : 0;
        List<Part> parts = new ArrayList<>(List.of(part(start)));
        while (text.is(at, ".") && text.isName(at + 1)) {
            parts.add(part(text.token(++at).start()));
        }
        boolean isKeyword = role == Role.OTHER
                && parts.size() == 1
                && !isParameter
                && (text.is(at, "(") || text.token(at).kind() == Token.Kind.TEXT);
        if (role == Role.OTHER && text.is(at, ".") && text.is(at + 1, "*")) {
            Token star = text.token(at + 1);
            parts.add(new Part(new Name("*", false), star.start(), star.end()));
        }
        found.add(new Mention(isKeyword ? Role.KEYWORD : role, isParameter, parts, scopes.get(depth)));
    }

    private Part part(int start) {
        Token token = text.token(at++);
        return new Part(new Name(token.text(), token.kind() == Token.Kind.QUOTED_NAME), start, token.end());
    }
}
