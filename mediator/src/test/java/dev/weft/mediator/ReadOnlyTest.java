package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadOnlyTest {
    private final Cancellation never = new Cancellation();

    @Test
    void readsAndChangesNothing(@TempDir Path folder) throws IOException {
        Path data = Files.writeString(folder.resolve("t.csv"), "id,name\n1,a\n2,b\n");
        Path script = Files.writeString(folder.resolve("s.weft"), "profile\n");
        try (Weft owner = Weft.open(folder)) {
            owner.add("s", data.toString(), never).close();
            owner.correct("s.t", "1", "name", "c", never).close();
            owner.sql("CREATE MATERIALIZED VIEW v AS TABLE s.t", never).close();
            Weft reader = owner.readOnly().as(owner.author()).within(Duration.ofHours(1));
            Branches branches = reader.branches(Progress.NONE, never);
            var before = owner.history().toList();

            List<ThrowingCallable> changes = List.of(
                    () -> reader.add("u", data.toString(), never),
                    () -> reader.remove("s"),
                    () -> reader.profile(List.of(), false, Progress.NONE, never),
                    () -> reader.quickProfile(List.of(), false, Progress.NONE, never),
                    () -> reader.sql("CREATE VIEW w AS SELECT 1", never),
                    () -> reader.sql("CREATE MATERIALIZED VIEW w AS SELECT 1", never),
                    () -> reader.quality("DROP VIEW v", SqlOptions.DEFAULT, never),
                    () -> reader.correct("s.t", "2", "name", "d", never),
                    () -> reader.views(Progress.NONE, never).refresh(Optional.empty(), true),
                    () -> reader.writeBacks(never).apply("s"),
                    () -> reader.writeBacks(never).copyUnrecorded("s", folder.resolve("copies")),
                    () -> reader.writeBacks(never).copy("s", Optional.empty()),
                    () -> reader.workflows(never).run(script, RunOptions.DEFAULT, Result::close),
                    () -> reader.workflows(never).run("typed", "SELECT 1;", RunOptions.DEFAULT, Result::close),
                    () -> reader.backup(folder.resolve("b.zip")),
                    () -> reader.restore(folder.resolve("b.zip")),
                    () -> branches.undo(OptionalLong.empty()),
                    () -> branches.create("b", OptionalLong.empty(), false),
                    () -> branches.switchTo("main"),
                    () -> branches.delete("main"));
            assertThat(changes)
                    .allSatisfy(change -> assertThatThrownBy(change)
                            .isInstanceOfSatisfying(
                                    WeftException.class,
                                    e -> assertThat(e.code()).isEqualTo(ErrorCode.FORBIDDEN)));

            assertThat(reader.history().toList()).isEqualTo(before);
            assertThat(reader.sql("SELECT name FROM v ORDER BY id", never).toList())
                    .containsExactly(List.of("c"), List.of("b"));
        }
    }
}
