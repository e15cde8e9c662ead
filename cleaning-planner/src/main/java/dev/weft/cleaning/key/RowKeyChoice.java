package dev.weft.cleaning.key;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.profile.KeyFinder;
import dev.weft.linkage.profile.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Chooses among a table's keys the one that names its rows. It must last, so only what looks like an identifier will do. */
public final class RowKeyChoice {
    /** Compound keys are sought among this many columns from the left, since each try is a count of distinct values. */
    private static final int COMPOUND_CANDIDATES = 4;

    private static final Pattern HINT = Pattern.compile("index|idx|row|seq|serial|.*(id|key|code)");

    private final TableSchema schema;
    private final KeyFinder finder;
    private @Nullable RowKey proven;

    /** The rows are all of the table's, and are read several times. */
    public RowKeyChoice(PlanRunner runner, TableSchema schema, RelNode rows) {
        this.schema = schema;
        this.finder = new KeyFinder(runner, rows);
    }

    /** Whether the key's columns are all there, never NULL, and different in every row. */
    public boolean holds(RowKey key) {
        if (key.isFingerprint() || key.equals(proven)) {
            return true;
        }
        boolean holds = schema.columnNames().containsAll(key.columns())
                && finder.keysAmong(List.of(places(key.columns()))).findAny().isPresent();
        proven = holds ? key : null;
        return holds;
    }

    public long rows() {
        return finder.rows();
    }

    /** The leftmost unique column that looks like an identifier, else a few such columns, else the fingerprint. */
    public RowKey discover() {
        List<String> candidates = schema.columns().stream()
                .filter(column -> column.type().isInteger() || column.type().equals(DataType.TEXT))
                .map(Column::name)
                .filter(this::looksLikeIdentifier)
                .toList();
        List<String> leftmost = candidates.stream().limit(COMPOUND_CANDIDATES).toList();
        RowKey key = firstKey(candidates, 1)
                .or(() -> firstKey(leftmost, 2))
                .or(() -> firstKey(leftmost, 3))
                .orElse(RowKey.FINGERPRINT);
        proven = key;
        return key;
    }

    /** The first column is where keys usually stand, so less of a hint is enough there: {@code index}, {@code userid}. */
    private boolean looksLikeIdentifier(String name) {
        return Names.looksLikeIdentifier(name)
                || (name.equals(schema.columns().get(0).name())
                        && Names.words(name).stream().anyMatch(HINT.asMatchPredicate()));
    }

    private Optional<RowKey> firstKey(List<String> columns, int size) {
        return finder.keysAmong(KeyFinder.combinations(places(columns), size))
                .findFirst()
                .map(key -> new RowKey(
                        RowKey.Origin.DISCOVERED,
                        key.asList().stream().map(schema.columnNames()::get).toList()));
    }

    private ImmutableBitSet places(List<String> columns) {
        return ImmutableBitSet.of(
                columns.stream().map(schema.columnNames()::indexOf).toList());
    }
}
