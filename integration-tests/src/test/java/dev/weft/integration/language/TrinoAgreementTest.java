package dev.weft.integration.language;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.benchmarks.differential.Placement;
import dev.weft.integration.servers.EngineWorkspace;
import dev.weft.mediator.SqlOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Asks the {@link Question}s with Trino as the engine. Those that list columns go together, a statement for each frame.
 * Of the others it asks a sample, or all under {@code -Dweft.everyQuestion=true}.
 */
class TrinoAgreementTest {
    private static final int SAMPLED_EVERY = Boolean.getBoolean("weft.everyQuestion") ? 1 : 20;

    /** A reason may name only the functions that the user wrote. */
    private static final Pattern NAME = Pattern.compile("\\w+_\\w+");

    private static Reference reference;
    private static EngineWorkspace workspace;

    @BeforeAll
    static void load(@TempDir Path folder) throws SQLException, IOException {
        workspace = new EngineWorkspace(folder);
        reference = new Reference();
        workspace.add("db", reference.location());
    }

    @AfterAll
    static void drop() throws SQLException {
        if (reference != null) {
            workspace.close();
            reference.close();
        }
    }

    @TestFactory
    Stream<DynamicTest> expressionsAgree() {
        return Question.all().stream()
                .filter(TrinoAgreementTest::isBatched)
                .collect(Collectors.groupingBy(Question::frame, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(questions -> asking(Question.together(questions)));
    }

    @TestFactory
    Stream<DynamicTest> queriesAgree() {
        List<Question> questions = Question.all().stream()
                .filter(question -> question.sql().contains("db.") && !isBatched(question))
                .toList();
        return IntStream.range(0, questions.size())
                .filter(number -> number % SAMPLED_EVERY == 0)
                .mapToObj(number -> asking(questions.get(number)));
    }

    private static boolean isBatched(Question question) {
        return question.isColumns() && !question.staysLocal();
    }

    private static DynamicTest asking(Question question) {
        return DynamicTest.dynamicTest(question.sql(), () -> {
            reference.ask(question, workspace.remote(), SqlOptions.DEFAULT);
            if (question.outcome() != Question.Outcome.ANSWERED) {
                return;
            }
            String plan = workspace.remote().sql("EXPLAIN " + question.sql(), new Cancellation()).toList().stream()
                    .map(line -> String.valueOf(line.get(0)))
                    .collect(Collectors.joining("\n"));
            if (question.staysLocal()) {
                assertThat(plan.lines()
                                .filter(line -> line.contains("Left to DuckDB"))
                                .flatMap(line -> NAME.matcher(line).results()))
                        .allSatisfy(name -> assertThat(question.sql()).contains(name.group()));
            } else {
                assertThat(Placement.of(plan))
                        .as("%s", plan.replaceAll("(?s)Fragment 1.*(?=The rest)", ""))
                        .isEqualTo(Placement.WHOLLY);
            }
        });
    }
}
