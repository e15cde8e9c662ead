package dev.weft.mediator.sql;

import dev.weft.adapters.data.TableName;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.sql.syntax.ParsedQuery;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a plan's rows depend on.
 *
 * @param name that of a definition, a source or a table; "" for a kind of which there is only one
 */
public record Input(Kind kind, String name, @Nullable TableName table) {
    /** The kinds. Their names are kept with each materialized view. */
    public enum Kind {
        DEFINITION,
        /** A materialized view's rows, where they were read in place of its definition. */
        STORED,
        /** A table's rows in its source. */
        ROWS,
        COLUMNS,
        /** What {@code weft.yaml} says of a table and its source. */
        SETTINGS,
        /** What {@code weft.yaml} shows of a source, if it still has it. */
        SELECTION,
        CORRECTIONS,
        /** All answers on a table's cells, also those that changed nothing. */
        ANSWERS,
        /** Which rules a table has. */
        RULES,
        LABELS,
        LINKS,
        SCORES,
        /** The semantic types that a table's profile gives its columns. */
        COLUMN_TYPES,
        /** The semantic types that there are. */
        TYPES,
        CATALOG,
        DATE,
        TIME,
        RANDOM
    }

    public static Input of(Kind kind) {
        return new Input(kind, "", null);
    }

    public static Input of(Kind kind, TableName table) {
        return new Input(kind, table.toString(), table);
    }

    public static Input of(Definition definition) {
        return new Input(Kind.DEFINITION, definition.name(), null);
    }

    static Input of(ParsedQuery.Unsteady value) {
        return of(
                switch (value) {
                    case DATE -> Kind.DATE;
                    case TIME -> Kind.TIME;
                    case RANDOM -> Kind.RANDOM;
                });
    }

    /** The table, for a kind that is about one. */
    public TableName requireTable() {
        return Objects.requireNonNull(table);
    }
}
