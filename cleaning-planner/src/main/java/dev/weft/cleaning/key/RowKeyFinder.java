package dev.weft.cleaning.key;

import static java.util.Objects.requireNonNull;

import dev.weft.adapters.data.DataType;
import dev.weft.adapters.plan.PlanRunner;
import dev.weft.adapters.source.Column;
import dev.weft.adapters.source.TableSchema;
import dev.weft.linkage.profile.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.tools.RelBuilder;
import org.jspecify.annotations.Nullable;

/** Tests and discovers keys by counting a table's rows exactly. */
public final class RowKeyFinder {
    /** Compound keys are sought among this many columns from the left, since each try is a count of distinct values. */
    private static final int COMPOUND_CANDIDATES = 4;

    private static final Pattern HINT = Pattern.compile("index|idx|row|seq|serial|.*(id|key|code)");

    private final PlanRunner runner;
    private final TableSchema schema;
    private final RelNode rows;
    private @Nullable RowKey proven;

    /** The rows are all of the table's, and are read several times. */
    public RowKeyFinder(PlanRunner runner, TableSchema schema, RelNode rows) {
        this.runner = runner;
        this.schema = schema;
        this.rows = rows;
    }

    /** Whether the key's columns are all there, never NULL, and different in every row. */
    public boolean holds(RowKey key) {
        return key.isFingerprint()
                || (schema.columnNames().containsAll(key.columns())
                        && (key.equals(proven) || firstUnique(List.of(key)).isPresent()));
    }

    public boolean isEmpty() {
        return runner.run(runner.builder().push(rows).limit(0, 1).build())
                .toList()
                .isEmpty();
    }

    /** The leftmost unique column that looks like an identifier, else a few such columns, else the fingerprint. */
    public RowKey discover() {
        List<String> candidates = schema.columns().stream()
                .filter(column -> column.type().isInteger() || column.type().equals(DataType.TEXT))
                .map(Column::name)
                .filter(this::looksLikeIdentifier)
                .toList();
        return firstUnique(keys(candidates, 1))
                .or(() -> firstUnique(keys(leftmost(candidates), 2)))
                .or(() -> firstUnique(keys(leftmost(candidates), 3)))
                .orElse(RowKey.FINGERPRINT);
    }

    /** The first column is where keys usually stand, so less of a hint is enough there: {@code index}, {@code userid}. */
    private boolean looksLikeIdentifier(String name) {
        return Names.looksLikeIdentifier(name)
                || (name.equals(schema.columns().get(0).name())
                        && Names.words(name).stream().anyMatch(HINT.asMatchPredicate()));
    }

    private static List<String> leftmost(List<String> columns) {
        return columns.subList(0, Math.min(columns.size(), COMPOUND_CANDIDATES));
    }

    private static List<RowKey> keys(List<String> columns, int size) {
        if (size == 0) {
            return List.of(new RowKey(RowKey.Origin.DISCOVERED, List.of()));
        }
        List<RowKey> keys = new ArrayList<>();
        for (int first = 0; first < columns.size(); first++) {
            for (RowKey rest : keys(columns.subList(first + 1, columns.size()), size - 1)) {
                List<String> chosen = new ArrayList<>(rest.columns());
                chosen.add(0, columns.get(first));
                keys.add(new RowKey(RowKey.Origin.DISCOVERED, List.copyOf(chosen)));
            }
        }
        return keys;
    }

    private Optional<RowKey> firstUnique(List<RowKey> keys) {
        if (keys.isEmpty()) {
            return Optional.empty();
        }
        RelBuilder b = runner.builder().push(rows);
        List<RelBuilder.AggCall> counts = new ArrayList<>();
        keys.forEach(key -> counts.add(b.count(true, null, RowKey.written(key.parts(b)))));
        counts.add(b.count());
        var found =
                runner.run(b.aggregate(b.groupKey(), counts).build()).toList().get(0);
        Object total = requireNonNull(found.get(keys.size()));
        int first = found.indexOf(total);
        proven = first < keys.size() ? keys.get(first) : null;
        return Optional.ofNullable(proven);
    }
}
