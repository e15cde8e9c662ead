package dev.weft.adapters.source;

import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A driver's client that serves all threads. It is made on first use, and closing it lets the calls under way finish. */
public final class SharedClient<C> implements AutoCloseable {
    private final Supplier<C> opener;
    private final Consumer<C> closer;
    private @Nullable C client;
    private int calls;
    private boolean closed;

    public SharedClient(Supplier<C> opener, Consumer<C> closer) {
        this.opener = opener;
        this.closer = closer;
    }

    public <T extends @Nullable Object> T use(Function<C, T> work) {
        C taken = take();
        try {
            return work.apply(taken);
        } finally {
            giveBack();
        }
    }

    public void run(Consumer<C> work) {
        use(taken -> {
            work.accept(taken);
            return taken;
        });
    }

    private synchronized C take() {
        if (client == null) {
            client = opener.get();
        }
        calls++;
        return client;
    }

    private synchronized void giveBack() {
        calls--;
        if (closed) {
            close();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (calls == 0 && client != null) {
            closer.accept(client);
            client = null;
        }
    }
}
