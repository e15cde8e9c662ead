package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DemoTest {
    @Test
    void runsAgainAlikeAndKeepsWhatTheUserAdded(@TempDir Path folder) throws Exception {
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

        assertThat(outputOfTheJavaExample(workspace, folder).lines())
                .hasSize(5)
                .allMatch(line -> line.matches(".+ \\d+  cleanliness [01][.,]\\d\\d"))
                .first()
                .asString()
                .contains("1111");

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

    private static String outputOfTheJavaExample(Path workspace, Path classes) throws Exception {
        String source = "../examples/java-api/src/main/java/example/LargestOrders.java";
        String classPath = System.getProperty("java.class.path");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-proc:none", "-cp", classPath, "-d", classes.toString(), source))
                .isZero();
        PrintStream usual = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classes.toUri().toURL()}, DemoTest.class.getClassLoader())) {
            System.setOut(new PrintStream(printed, true, UTF_8));
            loader.loadClass("example.LargestOrders")
                    .getMethod("main", String[].class)
                    .invoke(null, (Object) new String[] {workspace.toString()});
        } finally {
            System.setOut(usual);
        }
        return printed.toString(UTF_8);
    }
}
