package dev.weft.benchmarks;

import dev.weft.adapters.data.Progress;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Times the stages of one job. Each lasts until the next begins. */
public final class StageClock implements Progress {
    private final Map<String, Double> seconds = new LinkedHashMap<>();
    private String current = "Starting";
    private long since = System.nanoTime();

    @Override
    public synchronized void update(String stage, long done, long total) {
        if (!stage.equals(current)) {
            stop();
            current = stage;
        }
    }

    public synchronized void stop() {
        long now = System.nanoTime();
        seconds.merge(current, (now - since) / 1e9, Double::sum);
        since = now;
    }

    public synchronized double total() {
        return seconds.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    @Override
    public synchronized String toString() {
        return seconds.entrySet().stream()
                .map(stage -> String.format(
                        Locale.ROOT, "%s %.1f s", stage.getKey().toLowerCase(Locale.ROOT), stage.getValue()))
                .collect(Collectors.joining(", "));
    }
}
