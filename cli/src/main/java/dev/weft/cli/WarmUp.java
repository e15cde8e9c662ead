package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.ClassPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A typical short session in a scratch folder. The launcher runs it once, to learn which classes to keep ready. */
public final class WarmUp {
    private static final List<String> LOADED_PACKAGES =
            List.of("dev.weft.adapters.", "org.postgresql.", "com.mongodb.", "org.bson.");

    private WarmUp() {}

    public static void main(String[] arguments) throws IOException {
        String workspace = arguments[0];
        Path file = Files.writeString(Path.of(workspace, "t.csv"), "id,name,day\n1,a,2020-01-01\n2,b,\n", UTF_8);
        String query = "SELECT a.name, count(*), sum(b.id) FROM s.t a JOIN s.t b ON a.id = b.id"
                + " WHERE a.name <> 'x' GROUP BY 1 ORDER BY 2 LIMIT 3";
        Console console = Console.ofProcess();
        Main.run(console, "-w", workspace, "add", "s", file.toString());
        Main.run(console, "-w", workspace, "sql", "CREATE VIEW v AS SELECT id FROM s.t; " + query);
        Main.run(console, "-w", workspace, "sql", "SELECT name FROM s.t WHERE id = 1");
        Main.run(console, "-w", workspace, "profile");
        loadDriverClasses();
        Main.run(console, "-w", workspace, "search", "name", "--format", "json");
        System.exit(Main.run(console, "-w", workspace, "tables", "--format", "csv"));
    }

    /** There is no server to connect to, so the classes of the drivers, and of the stores that use them, are only loaded. */
    private static void loadDriverClasses() throws IOException {
        for (ClassPath.ClassInfo type :
                ClassPath.from(WarmUp.class.getClassLoader()).getAllClasses()) {
            if (LOADED_PACKAGES.stream().anyMatch(type.getName()::startsWith)) {
                try {
                    var unused = type.load();
                } catch (LinkageError needsAnOptionalLibrary) {
                    // Weft does not use it, then.
                }
            }
        }
    }
}
