package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowCommandsTest {
    @TempDir
    Path folder;

    private Path workspace(String source, String rows) throws IOException {
        Path root = Files.createDirectories(folder.resolve(source));
        Run.in(
                root,
                "add",
                source,
                Files.writeString(root.resolve("t.csv"), rows).toString());
        return root;
    }

    @Test
    void exportsRunsAndGoesOn() throws IOException {
        Path first = workspace("a", "id,n\n1,2\n");
        Run.in(first, "sql", "CREATE VIEW v AS TABLE a.t; SELECT 6 / n AS part FROM v; CREATE VIEW w AS TABLE v");
        Path file = folder.resolve("flow.weft");
        assertThat(Run.in(first, "history", "--export", "-o", file.toString()).status())
                .isZero();
        assertThat(file).hasContent(Run.in(first, "history", "--export").out());

        assertThat(Run.in(
                                first,
                                "history",
                                "--export",
                                "-o",
                                first.resolve("history.db").toString())
                        .err())
                .contains("workspace's own");
        Files.delete(first.resolve("t.csv"));
        assertThat(file)
                .as("while the source is down")
                .hasContent(Run.in(first, "history", "--export").out());

        Path second = workspace("b", "id,n\n1,0\n");
        assertThat(Run.in(second, "run", file.toString()).err()).contains("--set t=TABLE", "none of it was run");
        Run failed = Run.in(second, "run", file.toString(), "--set", "t=b.t");
        assertThat(failed.status()).isEqualTo(1);
        assertThat(failed.err()).contains("error: Line 6: ", "--resume");

        Files.writeString(file, Files.readString(file).replace("6 / n", "6 + n"));
        Run resumed = Run.in(second, "run", file.toString(), "--resume", "--format", "csv");
        assertThat(resumed.status()).isZero();
        assertThat(resumed.out().lines()).containsExactly("part", "6");
        assertThat(resumed.err()).contains("Ran 2 lines", "left out 1");
    }
}
