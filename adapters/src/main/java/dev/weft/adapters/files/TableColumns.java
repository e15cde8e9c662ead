package dev.weft.adapters.files;

import dev.weft.adapters.files.format.Layout;
import dev.weft.adapters.inference.InferredType;
import dev.weft.adapters.inference.Notation;
import dev.weft.adapters.source.Column;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns of a table, and how each comes from the table's files. */
record TableColumns(List<Settled> columns, List<String> notes) {
    /** Where a column's values come from. */
    enum Origin {
        /** Each file's own column, whose type is the same or a narrower one. */
        WIDENED,
        /** Each file's own column if that has a type and this one has too, and else the text as it is written. */
        RETYPED,
        /** The names of folders. */
        PARTITION
    }

    /**
     * @param spellings what the files call it
     * @param notation that of its values in the files that left them as text; null if they are spelt plainly
     */
    record Settled(
            Column column,
            Set<String> spellings,
            Origin origin,
            @Nullable Notation notation) {
        /** What to ask a file for. Text that is widened to another type is nothing but blanks, and is not asked for. */
        Optional<Column> in(Layout layout) {
            return layout.columns().stream()
                    .filter(own -> spellings.contains(own.name()))
                    .findFirst()
                    .filter(own -> origin == Origin.RETYPED || isText(column) || !isText(own))
                    .map(own -> origin == Origin.RETYPED && isText(column) ? asWritten(own) : own);
        }

        /** The value of this column for one that a file gave for what it was asked. */
        @Nullable
        Object convert(Object value, Column asked) throws InferredType.Outgrown {
            if (origin == Origin.WIDENED) {
                return WiderTypes.convert(value, column.type());
            }
            InferredType type = InferredType.of(column);
            return notation != null && isText(asked) ? type.read((String) value, notation) : type.read(value);
        }
    }

    /** Whether a column is plain text, and so has its values as they are written. */
    static boolean isText(Column column) {
        return InferredType.of(column).equals(InferredType.TEXT);
    }

    /** What to ask a format for, to get a column's values as they are written. */
    static Column asWritten(Column own) {
        return InferredType.TEXT.column(own.name(), "as written");
    }

    static TableColumns of(Layout only) {
        return new TableColumns(
                only.columns().stream()
                        .map(column -> new Settled(column, Set.of(column.name()), Origin.WIDENED, null))
                        .toList(),
                only.notes());
    }
}
