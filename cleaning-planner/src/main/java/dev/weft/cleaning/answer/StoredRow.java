package dev.weft.cleaning.answer;

import dev.weft.adapters.source.TableSchema;
import dev.weft.cleaning.key.RowKey;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One row as its source holds it.
 *
 * @param fingerprint the row's name under a fingerprint key
 * @param texts each cell as text
 */
public record StoredRow(TableSchema schema, String fingerprint, List<@Nullable String> texts) {
    /** The row's name under a key, unless a part of that is missing. */
    Optional<String> name(RowKey key) {
        List<String> parts = key.columns().stream()
                .filter(this::has)
                .flatMap(column -> Stream.ofNullable(text(column)))
                .toList();
        return key.isFingerprint()
                ? Optional.of(fingerprint)
                : Optional.of(parts)
                        .filter(all -> all.size() == key.columns().size())
                        .map(RowKey::name);
    }

    boolean has(String column) {
        return schema.column(column).isPresent();
    }

    public @Nullable String text(String column) {
        return texts.get(schema.columnNames().indexOf(column));
    }

    @Nullable
    String plain(String column) {
        return CellValues.plain(text(column), schema.column(column).orElseThrow());
    }
}
