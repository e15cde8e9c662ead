package dev.weft.adapters.duckdb;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.source.Fragment;
import dev.weft.adapters.type.Types;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** Carries a fragment's rows from the thread that fetches them to the engine, a few batches at a time. */
public final class Feed {
    private static final int MOST_WAITING_BATCHES = 4;

    private final LocalScan scan;
    private final String name;
    private final Fragment fragment;
    private final List<Field> fields;
    private final Cancellation stopped = new Cancellation();
    private final Deque<ArrowRecordBatch> batches = new ArrayDeque<>();
    private final Thread fetcher = new Thread(this::fetch, "weft-fetch");
    private boolean ended;
    private @Nullable RuntimeException failure;
    private boolean failureDelivered;
    private long rows;
    private long bytes;
    private Duration time = Duration.ZERO;

    /** What a feed has fetched. */
    public record Traffic(long rows, long bytes, Duration time) {}

    Feed(LocalScan scan, String name, Fragment fragment) {
        this.scan = scan;
        this.name = name;
        this.fragment = fragment;
        this.fields = Types.fields(scan.getRowType());
    }

    /** The leaf that reads this feed. */
    public LocalScan scan() {
        return scan;
    }

    public synchronized Traffic traffic() {
        return new Traffic(rows, bytes, time);
    }

    /** A feed of the same rows from their start. */
    Feed again() {
        return new Feed(scan, name, fragment);
    }

    String name() {
        return name;
    }

    void start() {
        fetcher.setDaemon(true);
        fetcher.start();
    }

    private void fetch() {
        long start = System.nanoTime();
        RuntimeException problem = null;
        try (BatchSink sink = new BatchSink(fields, this::offer, stopped)) {
            fragment.fetch(sink, stopped);
            sink.finish();
        } catch (RuntimeException e) {
            problem = e;
        } catch (Error e) {
            problem = new IllegalStateException(e);
        }
        synchronized (this) {
            failure = stopped.isCancelled() ? null : problem;
            ended = true;
            time = Duration.ofNanos(System.nanoTime() - start);
            notifyAll();
        }
    }

    private synchronized void offer(ArrowRecordBatch batch) {
        batches.add(batch);
        rows += batch.getLength();
        bytes += batch.computeBodyLength();
        notifyAll();
        await(() -> batches.size() < MOST_WAITING_BATCHES);
    }

    private synchronized @Nullable ArrowRecordBatch take() throws IOException {
        await(() -> !batches.isEmpty() || ended);
        if (stopped.isCancelled() || failure != null) {
            failureDelivered = true;
            throw new IOException("The rows broke off");
        }
        notifyAll();
        return batches.poll();
    }

    private void await(BooleanSupplier ready) {
        try {
            while (!ready.getAsBoolean() && !stopped.isCancelled()) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    /** Throws what the fetch failed with, if the engine asked for the rows that it then missed. */
    synchronized void checkHealthy() {
        if (failure != null && failureDelivered) {
            throw failure;
        }
    }

    /** Ends the fetch, in the store too. */
    void stop() {
        stopped.cancel();
        synchronized (this) {
            notifyAll();
        }
    }

    void close() {
        stop();
        Uninterruptibles.joinUninterruptibly(fetcher);
        synchronized (this) {
            batches.forEach(ArrowRecordBatch::close);
            batches.clear();
        }
    }

    ArrowReader reader() {
        return new ArrowReader(ArrowTypes.MEMORY) {
            @Override
            public boolean loadNextBatch() throws IOException {
                prepareLoadNextBatch();
                ArrowRecordBatch batch = take();
                if (batch != null) {
                    loadRecordBatch(batch);
                }
                return batch != null;
            }

            @Override
            public long bytesRead() {
                return traffic().bytes();
            }

            @Override
            protected void closeReadSource() {}

            @Override
            protected Schema readSchema() {
                return ArrowTypes.schema(fields);
            }
        };
    }
}
