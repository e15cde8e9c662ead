package dev.weft.integration.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.weft.benchmarks.differential.DifferentialRun;
import dev.weft.benchmarks.differential.Mending;
import dev.weft.benchmarks.differential.Mode;
import dev.weft.benchmarks.differential.Placement;
import dev.weft.benchmarks.differential.Referee;
import dev.weft.benchmarks.differential.Stores;
import dev.weft.integration.servers.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** Weft over seven sources against one PostgreSQL that holds everything. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class FederationTest {
    private static final long SEED = 1;
    private static final int QUERIES = 150;
    private static final int ON_TRINO = 8;
    private static final Path CASES = Path.of("src/test/resources/federation");

    @AutoClose
    private static Stores stores;

    @BeforeAll
    static void load(@TempDir Path folder) throws SQLException, IOException {
        stores = new Stores(variable -> TestServer.named(variable).url(), folder);
        stores.load(SEED);
    }

    @Test
    void generatedQueriesGetTheAnswersOfOneDatabase() {
        DifferentialRun trial = DifferentialRun.run(stores, Mode.QUICK, SEED, 0, QUERIES, line -> {});

        assertThat(trial.differences()).isEmpty();
        assertThat(trial.neverFired()).as("%s", trial).isEmpty();
        assertThat(trial.rejected()).as("%s", trial).isLessThan(QUERIES / 20);
        assertThat(trial.withRows()).as("%s", trial).isGreaterThan(QUERIES / 2);
    }

    @Test
    void trinoAndMariaDbGiveTheAnswersOfOneDatabase() {
        DifferentialRun trial = DifferentialRun.run(stores, Mode.STORES, SEED, 1, ON_TRINO, line -> {});

        assertThat(trial.differences()).isEmpty();
        assertThat(trial.onTrino(Placement.WHOLLY) + trial.onTrino(Placement.PARTLY))
                .as("%s", trial)
                .isGreaterThan(1);
    }

    @Test
    void theClusterGivesTheAnswersOfOneDatabase() {
        DifferentialRun trial = DifferentialRun.run(stores, Mode.ENGINE, SEED, 1, ON_TRINO, line -> {});

        assertThat(trial.differences()).isEmpty();
        assertThat(trial.onTrino(Placement.WHOLLY)).as("%s", trial).isGreaterThanOrEqualTo(ON_TRINO / 2);
    }

    /** It comes last, since corrections change the plans that the others look at. */
    @Test
    @Order(Integer.MAX_VALUE)
    void correctedTablesGetTheAnswersOfAnUpdatedDatabase() throws SQLException {
        Mending.correct(stores, SEED);
        DifferentialRun trial = DifferentialRun.run(stores, Mode.QUICK, SEED, QUERIES, 40, line -> {});

        assertThat(trial.differences()).isEmpty();
        assertThat(trial.withRows()).as("%s", trial).isGreaterThan(20);
    }

    /** Each of these once got a wrong answer or an error. */
    @TestFactory
    Stream<DynamicTest> awkwardQueriesGetTheAnswersOfOneDatabase() throws IOException {
        return PlanCase.read(CASES.resolve("awkward.sql")).stream()
                .map(each -> dynamicTest(each.title(), () -> {
                    try (Referee referee = new Referee(stores, Mode.QUICK)) {
                        assertThat(referee.judge(each.sql(), false)).isInstanceOf(Referee.Agreed.class);
                    }
                }));
    }

    /** {@code WEFT_REGENERATE=1 scripts/test} writes the files anew. An answer must still be the reference's. */
    @TestFactory
    Stream<DynamicTest> storesAreSentWhatThePlanFilesSay() throws IOException {
        try (Stream<Path> files = Files.list(CASES.resolve("plans"))) {
            return files.sorted().toList().stream()
                    .map(file -> dynamicTest(file.getFileName().toString(), () -> check(file)));
        }
    }

    private static void check(Path file) throws IOException, SQLException {
        try (Referee referee = new Referee(stores, Mode.QUICK)) {
            List<String> actual = PlanCase.read(file).stream()
                    .map(each -> {
                        assertThat(referee.judge(each.sql(), false))
                                .as(each.title())
                                .isInstanceOf(Referee.Agreed.class);
                        return each.run(stores.weft(), referee);
                    })
                    .toList();
            if (System.getenv("WEFT_REGENERATE") != null) {
                Files.writeString(file, String.join("\n", actual));
            }
            assertThat(file).hasContent(String.join("\n", actual));
        }
    }
}
