package dev.weft.mediator.quality;

import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.workspace.Workspace;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Pins row keys in the history. A step waits for the disk several times, so a run over thousands of tables saves its
 * pins in batches. That is safe, as stored scores count only once the key that they were made with is pinned.
 */
public final class Pins implements AutoCloseable {
    private static final Duration BETWEEN_BATCHES = Duration.ofSeconds(1);

    private final History history;
    private final InForce seen;
    private final boolean inBatches;
    private final List<Change.PinKey> waiting = new ArrayList<>();
    private long lastSaved = System.nanoTime();

    private Pins(Workspace workspace, InForce seen, boolean inBatches) {
        this.history = new History(workspace.historyFile());
        this.seen = seen;
        this.inBatches = inBatches;
    }

    /** Saves each pin as it comes, and needs no closing. */
    public static Pins atOnce(Workspace workspace, InForce seen) {
        return new Pins(workspace, seen, false);
    }

    /** For scores that nobody is shown before this is closed. Safe for many threads. */
    public static Pins inBatches(Workspace workspace, InForce seen) {
        return new Pins(workspace, seen, true);
    }

    /** Returns the pin to go by. */
    synchronized Change.PinKey pin(Change.PinKey key) {
        if (!inBatches) {
            return history.pin(seen, key);
        }
        waiting.add(key);
        if (System.nanoTime() - lastSaved > BETWEEN_BATCHES.toNanos()) {
            save();
        }
        return key;
    }

    private void save() {
        if (!waiting.isEmpty()) {
            history.pin(seen, waiting);
            waiting.clear();
        }
        lastSaved = System.nanoTime();
    }

    @Override
    public synchronized void close() {
        save();
    }
}
