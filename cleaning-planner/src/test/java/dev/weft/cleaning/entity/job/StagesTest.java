package dev.weft.cleaning.entity.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import dev.weft.adapters.data.Cancellation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StagesTest {
    private static final StageFormat<String> TEXT =
            new StageFormat<>((text, file) -> Files.writeString(file, text), Files::readString);

    private final AtomicInteger builds = new AtomicInteger();

    @TempDir
    Path folder;

    @Test
    void buildsAStageOnceForAllThreads() {
        assertThat(IntStream.range(0, 8).parallel().mapToObj(thread -> get(folder, 1)))
                .containsOnly("stage 1");
        assertThat(builds).hasValue(1);
    }

    @Test
    void rebuildsAFileWithOneWrongByte() throws IOException {
        get(folder, 1);
        Files.writeString(files().get(0), "stage 7");

        assertThat(get(folder, 1)).isEqualTo("stage 1");
        assertThat(get(folder, 1)).isEqualTo("stage 1");
        assertThat(builds).hasValue(2);
    }

    @Test
    void keepsNothingOfAStageThatFailsHalfWritten() throws IOException {
        StageFormat<String> failing = new StageFormat<>(
                (text, file) -> {
                    Files.writeString(file, "sta");
                    throw new IllegalStateException("stopped");
                },
                Files::readString);

        assertThatThrownBy(() -> new Stages(folder, new Cancellation()).get("kind", digest(1), failing, () -> "stage"))
                .hasMessage("stopped");
        assertThat(files()).isEmpty();
    }

    @Test
    void keepsTheTwoThatWereLastUsedAndSweepsUpAfterAKill() throws IOException {
        Path abandoned = Files.writeString(folder.resolve("killed.part"), "sta");
        get(folder, 1);
        get(folder, 2);
        for (Path file : files()) {
            Files.setLastModifiedTime(file, FileTime.fromMillis(1000));
        }
        Path growing = Files.writeString(folder.resolve("busy.part"), "sta");
        get(folder, 1);
        get(folder, 3);

        assertThat(files()).hasSize(3).contains(growing).doesNotContain(abandoned);
        get(folder, 1);
        assertThat(builds).hasValue(3);
    }

    @Test
    void worksWhereNothingCanBeWritten() throws IOException {
        assertThat(get(Files.createFile(folder.resolve("a file")), 1)).isEqualTo("stage 1");
    }

    private String get(Path in, int number) {
        return new Stages(in, new Cancellation()).get("kind", digest(number), TEXT, () -> {
            builds.incrementAndGet();
            return "stage " + number;
        });
    }

    private static HashCode digest(int number) {
        return Hashing.sha256().hashInt(number);
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
