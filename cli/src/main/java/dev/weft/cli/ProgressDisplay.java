package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a job's progress on standard error: a bar for each stage at a terminal, else a line for each. */
final class ProgressDisplay implements Progress, AutoCloseable {
    private static final int WIDTH = 78;
    private static final int REDRAW_MILLIS = 150;

    private final Console console;
    private String stage = "";
    private @Nullable ProgressBar bar;

    ProgressDisplay(Console console) {
        this.console = console;
    }

    @Override
    public synchronized void update(String stage, long done, long total) {
        if (!stage.equals(this.stage)) {
            close();
            this.stage = stage;
            if (console.isTerminal()) {
                bar = ProgressBar.builder()
                        .setTaskName(stage)
                        .setInitialMax(total)
                        .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                        .setUpdateIntervalMillis(REDRAW_MILLIS)
                        .continuousUpdate()
                        .hideEta()
                        .setConsumer(new DelegatingProgressBarConsumer(
                                line -> console.err().print("\r" + line), WIDTH))
                        .build();
            } else {
                console.tell(stage + "...");
            }
        }
        if (bar != null) {
            bar.maxHint(total).stepTo(done);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
            console.err().println();
        }
    }
}
