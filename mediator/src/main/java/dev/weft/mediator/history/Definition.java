package dev.weft.mediator.history;

import dev.weft.adapters.data.TableName;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Something that a {@code CREATE} statement named. All kinds share one set of names.
 *
 * @param body a view's query; of the others, the statement after its name
 * @param table the table that a rule is on
 * @param isStored whether it is a materialized view
 */
public record Definition(Kind kind, String name, String body, Optional<TableName> table, boolean isStored) {
    /** One whose rows are worked out each time that it is read. */
    public Definition(Kind kind, String name, String body, Optional<TableName> table) {
        this(kind, name, body, table, false);
    }

    /** The kinds. Their names are stored in the history. */
    public enum Kind {
        VIEW,
        RULE,
        MAP,
        MATCH,
        FUSION;

        public static Optional<Kind> of(String word) {
            return Stream.of(values())
                    .filter(kind -> kind.toString().equals(word))
                    .findFirst();
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The statement that creates it, given its name as SQL spells it. */
    public String statement(String sqlName) {
        return "CREATE " + (isStored ? "MATERIALIZED " : "") + kind.name() + " " + sqlName
                + (kind == Kind.VIEW ? " AS " : " ") + body;
    }

    /** As in "the rule known_city". */
    public String title() {
        return "the " + kind + " " + name;
    }
}
