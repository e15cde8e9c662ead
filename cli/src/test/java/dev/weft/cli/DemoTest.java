package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void runsAgainAlikeAndKeepsWhatTheUserAdded(@TempDir Path folder) {
        Path workspace = folder.resolve("it's a demo?");
        Run first = Run.in(workspace, "demo");
        assertThat(first.status()).as(first.err()).isZero();
        assertThat(first.out())
                .contains("$ weft profile", "Kayak", "is of type email", "no row of crm.regions", "[k]eep");
        assertThat(first.out().lines().count() + first.err().lines().count()).isLessThan(110);

        assertThat(Run.in(workspace, "errors", "files.orders").out()).contains("1111", "no row of crm.customers");

        String paths = Run.in(workspace, "paths", "crm.customers.name", "crm.regions.manager", "--format", "json")
                .out();
        assertThat(paths.split("\"rank\"", -1))
                .satisfiesExactly(
                        opening -> {},
                        longer -> assertThat(longer).contains("crm.offices"),
                        shorter -> assertThat(shorter).doesNotContain("crm.offices", "NEAREST_KEY"),
                        recovering -> assertThat(recovering).contains("NEAREST_KEY"));

        assertThat(Run.in(workspace, "search").status()).isEqualTo(2);

        Run.in(workspace, "sql", "CREATE VIEW mine AS SELECT name FROM crm.regions");
        assertThat(Run.in(workspace, "demo").out()).isEqualTo(first.out());
        assertThat(Run.in(workspace, "sql", "SELECT * FROM mine").out()).contains("Iberia");
    }

    @Test
    void leavesAFolderThatIsNotItsOwn(@TempDir Path folder) throws IOException {
        Path mine = Files.writeString(folder.resolve("crm.sqlite"), "mine");
        Run run = Run.in(folder, "demo");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("was not made by the demo");
        assertThat(folder.toFile().list()).containsExactly("crm.sqlite");
        assertThat(mine).hasContent("mine");
    }
}
