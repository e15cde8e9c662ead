package dev.weft.mediator.view.store;

import dev.weft.adapters.plan.PlanRunner;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;

/** The next state of a view, while its one writer makes it. Closed without a {@link #commit}, it leaves nothing. */
public final class Draft implements AutoCloseable {
    private final Path folder;
    private final BagWriter writer;
    private final Runnable end;
    private final Optional<Manifest> present;

    Draft(Path folder, PlanRunner runner, Runnable end) {
        this.folder = folder;
        this.writer = new BagWriter(folder, runner);
        this.end = end;
        this.present = Manifest.read(folder);
    }

    /** The state that this one is to replace. Its files may not be {@linkplain #isIntact intact}. */
    public Optional<Snapshot> present() {
        return present.map(manifest -> new Snapshot(folder, manifest));
    }

    /** Whether all files of the present state, its upkeep's too, are as they were written. */
    public boolean isIntact() {
        return present.stream().flatMap(Manifest::files).allMatch(part -> part.isIntactIn(folder));
    }

    public BagWriter writer() {
        return writer;
    }

    /** Shows the new state to readers, all at once. It writes nothing if that is the present one. */
    public void commit(RelDataType type, Bag rows, String builtFrom, Upkeep upkeep) {
        List<Manifest.Column> columns = type.getFieldList().stream()
                .map(field -> new Manifest.Column(field.getName(), StoredType.of(field.getType())))
                .toList();
        String builtAt = present.filter(manifest -> manifest.rows().equals(rows))
                .map(Manifest::builtAt)
                .orElseGet(() -> Instant.now().toString());
        Manifest next = new Manifest(columns, rows, builtAt, builtFrom, upkeep);
        if (!present.equals(Optional.of(next))) {
            next.write(folder);
        }
    }

    @Override
    public void close() {
        end.run();
    }
}
