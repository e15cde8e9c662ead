package dev.weft.cleaning.entity.data;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What a long stage reports to, and is stopped by. */
public record Work(Progress progress, Cancellation cancellation) {
    private static final int CHUNK = 1024;

    /** Reports progress, and throws if the work was cancelled. */
    public void reached(String stage, long done, long total) {
        cancellation.check();
        progress.update(stage, done, total);
    }

    /**
     * Runs a stage over the numbers below {@code total} on all cores.
     *
     * @param worker makes what one thread runs, which may therefore keep buffers
     */
    public void inParallel(String stage, int total, Supplier<IntConsumer> worker) {
        AtomicInteger next = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        int threads = Math.min(Runtime.getRuntime().availableProcessors(), total / CHUNK + 1);
        IntStream.range(0, threads).parallel().forEach(thread -> {
            IntConsumer step = worker.get();
            for (int from = next.getAndAdd(CHUNK); from < total; from = next.getAndAdd(CHUNK)) {
                int to = Math.min(total, from + CHUNK);
                for (int at = from; at < to; at++) {
                    step.accept(at);
                }
                reached(stage, done.addAndGet(to - from), total);
            }
        });
    }
}
