package dev.weft.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.funds.FundsData;
import dev.weft.cli.Console;
import dev.weft.cli.Main;
import dev.weft.integration.servers.MongoDbDatabase;
import dev.weft.integration.servers.PostgresDatabase;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.PGConnection;

/** Runs examples/funds on PostgreSQL, MongoDB and files, through the command line. */
class FundsExampleTest {
    private static final String SCRIPT =
            Path.of("../examples/funds/funds.sql").toAbsolutePath().toString();

    private static final String PLAIN_JOIN = """
            SELECT e.no FROM budget.earmarks e
            JOIN wiki.people sponsor ON sponsor.name = e.sponsor AND sponsor.state = e.state
            JOIN wiki.people relative ON relative._id = ANY (sponsor.relatives)
            JOIN lake.firms f ON f.name = e.recipient AND f.city = e.city
            WHERE f.reg_no = ANY (relative.jobs) OR f.parent_no = ANY (relative.jobs) ORDER BY 1""";

    @Test
    void findsExactlyThePlantedCasesAndFewerWithoutCleaning(@TempDir Path folder) throws IOException, SQLException {
        FundsData.write(folder, 2);
        try (PostgresDatabase budget = new PostgresDatabase();
                MongoDbDatabase wiki = new MongoDbDatabase()) {
            load(budget, folder.resolve("budget/earmarks.csv"));
            wiki.insert(
                    "people",
                    Files.readAllLines(folder.resolve("wiki/people.jsonl")).toArray(String[]::new));
            weft(folder, "add", "budget", budget.location());
            weft(folder, "add", "wiki", wiki.location());
            weft(folder, "add", "lake", folder.resolve("lake").toString());
            List<String> planted = Files.readAllLines(folder.resolve("planted.csv"));

            assertThat(weft(folder, "sql", "--format=csv", "-f", SCRIPT))
                    .hasSize(14)
                    .isEqualTo(numbers(planted.stream()));

            assertThat(weft(folder, "sql", "--format=csv", "--raw", PLAIN_JOIN))
                    .hasSize(2)
                    .isEqualTo(numbers(planted.stream().filter(line -> line.endsWith("none"))));
            assertThat(weft(folder, "sql", "--format=csv", "--raw", "SELECT no FROM suspicious ORDER BY no"))
                    .as("without the rules, linking still finds the misspelt names")
                    .isEqualTo(numbers(planted.stream().filter(line -> line.matches(".*(none|sponsor|firm)"))));
        }
    }

    private static void load(PostgresDatabase budget, Path file) throws IOException, SQLException {
        budget.execute("""
                CREATE TABLE earmarks (
                  no int PRIMARY KEY, sponsor text, state text, recipient text, zip text, city text, amount numeric(12, 2))""");
        try (Connection connection = budget.connect();
                Reader rows = Files.newBufferedReader(file)) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn("COPY earmarks FROM STDIN CSV HEADER", rows);
        }
    }

    /** The funds' numbers in what a command prints. */
    private static List<String> weft(Path workspace, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                InputStream.nullInputStream(),
                out,
                new PrintStream(err, true, UTF_8),
                false,
                false,
                false,
                Map.of("WEFT_WORKSPACE", workspace.toString()),
                new Cancellation());
        assertThat(Main.run(console, arguments)).as(() -> err.toString(UTF_8)).isZero();
        return numbers(out.toString(UTF_8).lines());
    }

    private static List<String> numbers(Stream<String> csv) {
        return csv.filter(line -> line.matches("\\d.*"))
                .map(line -> line.replaceFirst(",.*", ""))
                .toList();
    }
}
