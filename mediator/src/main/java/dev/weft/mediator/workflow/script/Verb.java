package dev.weft.mediator.workflow.script;

import dev.weft.adapters.wording.Plurals;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The commands of a script. Their words and options are part of its format, and of the activity log's. */
public enum Verb {
    PROFILE("profile", 0, Integer.MAX_VALUE, "full", "quick", "engine"),
    SEARCH("search", 0, 1, "range", "schema", "source", "type", "limit"),
    SIMILAR("similar", 1, 1, "source", "type", "limit"),
    REDUNDANT("redundant", 0, 1, "source", "type", "limit"),
    EXTEND("extend", 1, 1, "source", "type", "limit"),
    LINKS("links", 0, 1, "kind"),
    PATHS("paths", 1, Integer.MAX_VALUE, "limit", "budget", "quality", "max_query_cost", "weights", "exact"),
    ERRORS("errors", 1, 1, "limit"),
    SUGGEST_RULES("rules suggest", 1, 1),
    REVIEW("review", 0, 0, "budget"),
    SQL("sql", 0, 0, "raw", "no_pushdown", "timeout", "quality", "why", "engine"),
    REFRESH("view refresh", 0, 1, "full"),
    CONFIRM_LINK("links confirm", 2, 2),
    REJECT_LINK("links reject", 2, 2),
    CORRECT("correct", 4, 4, "was", "key", "seen", "only"),
    LABEL("label", 4, 4, "by", "seen");

    private final String words;
    private final int leastArguments;
    private final int mostArguments;

    @SuppressWarnings("ImmutableEnumChecker") // Made by Set.of.
    private final Set<String> options;

    Verb(String words, int leastArguments, int mostArguments, String... options) {
        this.words = words;
        this.leastArguments = leastArguments;
        this.mostArguments = mostArguments;
        this.options = Set.of(options);
    }

    /** The command that some words in lower case begin with. */
    public static Optional<Verb> beginning(String text) {
        return Stream.of(values())
                .filter(verb -> (text + " ").startsWith(verb.words + " "))
                .max(Comparator.comparingInt(Verb::length));
    }

    /** The number of its words. */
    int length() {
        return words.contains(" ") ? 2 : 1;
    }

    boolean takes(int arguments) {
        return arguments >= leastArguments && arguments <= mostArguments;
    }

    String arity() {
        String bound = leastArguments == mostArguments ? "" : leastArguments == 0 ? "at most " : "at least ";
        int number = leastArguments == 0 ? mostArguments : leastArguments;
        return bound + Plurals.count(number, "argument");
    }

    List<String> options() {
        return options.stream().sorted().toList();
    }

    /** Whether a colon and a statement follow its options. */
    public boolean takesSql() {
        return this == SQL || this == REVIEW;
    }

    /** Whether its arguments are tables or columns that are only read. */
    public boolean readsPlaces() {
        return Set.of(SIMILAR, REDUNDANT, EXTEND, LINKS, PATHS, ERRORS, SUGGEST_RULES)
                .contains(this);
    }

    /** Whether it is a person's answer on single rows. */
    public boolean isAnswer() {
        return this == CORRECT || this == LABEL;
    }

    public boolean decidesLink() {
        return this == CONFIRM_LINK || this == REJECT_LINK;
    }

    @Override
    public String toString() {
        return words;
    }
}
