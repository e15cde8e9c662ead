package dev.weft.mediator.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkspaceTest {
    @TempDir
    Path folder;

    private static SourceEntry entry(String name) {
        return new SourceEntry(name, "db://me@h/d", List.of(), List.of());
    }

    @Test
    void aPasswordIsPrivateAndGoesOnlyToItsOwnServer() throws IOException {
        Workspace workspace = new Workspace(folder);
        new SavedSources(workspace).add(entry("a"), "db://me@h/d", " p=ü\\\n");
        assertThat(Files.getPosixFilePermissions(folder.resolve(".weft/secrets")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(folder.resolve(".weft/.gitignore")).hasContent("*");
        assertThat(workspace.secrets().get("a", "db://me@h/other?ssl=1")).contains(" p=ü\\\n");
        assertThat(workspace.secrets().get("a", "db://me@elsewhere/d")).isEmpty();
    }

    @Test
    void removingDropsThePasswordAndTheCaches() throws IOException {
        Workspace workspace = new Workspace(folder);
        new SavedSources(workspace).add(entry("a"), "db://me@h/d", "hunter2");
        new SavedSources(workspace).add(entry("b"), "db://me@h/d", "other");
        Files.writeString(Files.createDirectories(workspace.sourceCache("a")).resolve("schema"), "x");
        new SavedSources(workspace).remove("a");
        assertThat(workspace.sourceCache("a")).doesNotExist();
        assertThat(folder.resolve(".weft/secrets")).content().contains("other").doesNotContain("hunter2");
    }

    @Test
    void editsAtTheSameTimeAllArrive() {
        IntStream.range(0, 12)
                .parallel()
                .forEach(n -> new SavedSources(new Workspace(folder)).add(entry("s" + n), "db://me@h/d", "p"));
        assertThat(new Workspace(folder).config().sources()).hasSize(12);
    }

    @Test
    void isFoundFromBelow() throws IOException {
        new SavedSources(new Workspace(folder)).add(entry("a"), "db://me@h/d", null);
        assertThat(Workspace.find(Files.createDirectories(folder.resolve("x/y"))))
                .contains(folder);
    }

    @Test
    void aFailedWriteLeavesTheOldFileAlone() throws IOException {
        Path file = Files.writeString(folder.resolve("out.csv"), "old");
        assertThatThrownBy(() -> WholeFile.write(file, part -> {
                    Files.writeString(part, "half");
                    throw new IOException("No space left on device");
                }))
                .hasMessageContaining("out.csv: No space left");
        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("out.csv");
    }
}
