package dev.weft.adapters.source;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parquet files whose rows, one group after the other, are those of a fragment. */
public record ParquetFiles(List<Group> groups) {
    /** Files that have each of the fragment's fields in the same place. The engine casts it to the field's type. */
    public record Group(List<Path> files, List<Origin> fields) {}

    /** Where a field's values come from. */
    public sealed interface Origin {}

    /** A column, or a field of one, by the names that lead down to it. */
    public record Stored(List<String> names) implements Origin {}

    /** One value for all rows. */
    public record Constant(@Nullable Object value) implements Origin {}

    public List<Path> files() {
        return groups.stream().flatMap(group -> group.files().stream()).toList();
    }
}
