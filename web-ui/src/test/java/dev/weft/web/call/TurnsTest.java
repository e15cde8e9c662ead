package dev.weft.web.call;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TurnsTest {
    private static final Duration LONG = Duration.ofMinutes(1);

    private static Limits oneAtOnce(Duration patience, Duration queryTime) {
        return new Limits(1000, 1000, 1, patience, queryTime, 1);
    }

    @Test
    void aTurnIsGivenBackOnce() {
        try (Calls calls = new Calls(oneAtOnce(Duration.ZERO, LONG))) {
            Turn first = calls.hold();
            assertThatThrownBy(calls::hold).isInstanceOf(Refusal.class);
            first.close();
            first.close();
            try (Turn ignored = calls.hold()) {
                assertThatThrownBy(calls::hold).isInstanceOf(Refusal.class);
            }
        }
    }

    @Test
    void aForgottenTurnEndsAndGoesToTheNext() {
        try (Calls calls = new Calls(oneAtOnce(LONG, Duration.ofMillis(50)))) {
            Turn forgotten = calls.hold();
            calls.hold().close();
            assertThatThrownBy(forgotten.cancellation()::check).hasMessageContaining("0.05 s");
        }
    }

    private static BackgroundJob.Work endless(Weft weft) {
        return (progress, cancellation) -> {
            CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
            try (var ignored = cancellation.onCancel(() -> cancelled.complete(true))) {
                cancelled.join();
            }
            cancellation.check();
            return weft.history();
        };
    }

    @Test
    void aJobGivesAReaderNoMoreTime(@TempDir Path folder) {
        try (Weft weft = Weft.open(folder);
                JobBoard board = new JobBoard(oneAtOnce(LONG, Duration.ofMillis(50)))) {
            BackgroundJob job = board.start(new Caller(weft.readOnly()), "Wait", "/", endless(weft));
            assertThat(job.await(LONG).failure().map(Refusal::code)).contains("TIMEOUT");
        }
    }

    @Test
    void aReaderCancelsOnlyTheirOwnJobs(@TempDir Path folder) {
        try (Weft weft = Weft.open(folder);
                JobBoard board = new JobBoard(Limits.USUAL)) {
            BackgroundJob.Work waiting = endless(weft);
            Caller reader = new Caller(weft.readOnly().as("a"));
            for (Weft other : List.of(weft.as("a"), weft.readOnly().as("b"))) {
                BackgroundJob theirs = board.start(new Caller(other), "Wait", "/", waiting);
                assertThatThrownBy(() -> theirs.cancel(reader)).hasMessageContaining("your own");
            }
            BackgroundJob own = board.start(reader, "Wait", "/", waiting);
            own.cancel(reader);
            assertThat(own.await(LONG).state()).isEqualTo(BackgroundJob.State.CANCELLED);
        }
    }
}
