package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import java.time.Duration;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/**
 * Shows a job's progress and the time left on standard error: a bar for each stage at a terminal, else a line for each,
 * and another now and then. It can be used again after it is closed.
 */
final class ProgressDisplay implements Progress, AutoCloseable {
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLIS = 150;
    private static final Duration LONG_STAGE = Duration.ofSeconds(1);
    private static final Duration BETWEEN_LINES = Duration.ofSeconds(15);

    private final Console console;
    private final Duration silence;
    private String stage = "";
    private long began;
    private Duration nextLine = Duration.ZERO;
    private @Nullable ProgressBar bar;

    ProgressDisplay(Console console) {
        this(console, Duration.ZERO);
    }

    private ProgressDisplay(Console console, Duration silence) {
        this.console = console;
        this.silence = silence;
    }

    /** For a job of many stages, most of which are over in a moment. */
    static ProgressDisplay ofLongStages(Console console) {
        return new ProgressDisplay(console, LONG_STAGE);
    }

    @Override
    public synchronized void update(String stage, long done, long total) {
        if (!stage.equals(this.stage)) {
            close();
            this.stage = stage;
            began = System.nanoTime();
            nextLine = silence;
        }
        Duration spent = Duration.ofNanos(System.nanoTime() - began);
        if (console.isTerminal() && spent.compareTo(silence) >= 0) {
            bar = bar == null ? newBar(spent, total) : bar;
            bar.maxHint(total).stepTo(done).setExtraMessage(timeLeft(spent, done, total));
        } else if (spent.compareTo(nextLine) >= 0) {
            console.tell((stage + "... " + timeLeft(spent, done, total)).strip());
            nextLine = spent.plus(BETWEEN_LINES);
        }
    }

    /** Such as "40 s left", or "" while the pace is unknown. */
    static String timeLeft(Duration spent, long done, long total) {
        if (done <= 0 || done >= total || spent.compareTo(LONG_STAGE) < 0) {
            return "";
        }
        long seconds = (long) Math.ceil(spent.toMillis() / 1000.0 * (total - done) / done);
        return (seconds < 100 ? seconds + " s" : Math.round(seconds / 60.0) + " min") + " left";
    }

    private ProgressBar newBar(Duration spent, long total) {
        return ProgressBar.builder()
                .setTaskName(stage)
                .setInitialMax(total)
                .startsFrom(0, spent)
                .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .hideEta()
                .setConsumer(
                        new DelegatingProgressBarConsumer(line -> console.err().print("\r" + line), WIDTH))
                .build();
    }

    @Override
    public synchronized void close() {
        stage = "";
        if (bar != null) {
            bar.close();
            bar = null;
            console.err().println();
        }
    }
}
