package dev.weft.mediator.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.TableName;
import dev.weft.cleaning.answer.Answers;
import dev.weft.linkage.decision.LinkDecisions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HistoryTest {
    private static final TableName TABLE = TableName.of("s", "t");

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("history ?#%ü.db");
    }

    private Step save(Change change) {
        return new History(file()).save(now -> Optional.of(change)).orElseThrow();
    }

    @Test
    void readingMakesNoFile() {
        assertThat(new History(file()).inForce()).isEqualTo(InForce.NOTHING);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void whatIsInForceFollowsFromTheSteps() {
        save(new Change.CreateView("a", "SELECT 1"));
        InForce earlier = new History(file()).inForce();
        save(new Change.CreateView("b", "SELECT 2"));
        Step last = save(new Change.DropView("a"));
        assertThat(new History(file()).inForce())
                .isEqualTo(new InForce(
                        3,
                        List.of(new Definition(Definition.Kind.VIEW, "b", "SELECT 2", Optional.empty())),
                        Map.of(),
                        LinkDecisions.NONE,
                        Answers.NONE,
                        PairAnswers.NONE));
        assertThat(new History(file()).steps()).endsWith(last);
        assertThat(earlier.definitions()).extracting(Definition::name).containsExactly("a");
        assertThat(folder.toFile().list()).containsExactly(file().getFileName().toString());
    }

    @Test
    void aPinMovesNoBranchAndTheFirstOneHolds() {
        History history = new History(file());
        save(new Change.CreateView("a", "SELECT 1"));
        InForce seen = history.inForce();
        Change.PinKey first = new Change.PinKey(TABLE, "discovered", List.of("id"));
        Change.PinKey second = new Change.PinKey(TABLE, "configured", List.of("code"));
        assertThat(history.pin(seen, first)).isEqualTo(first);
        assertThat(history.pin(seen, second)).isEqualTo(first);
        assertThat(history.inForce().step()).isEqualTo(1);
        assertThat(save(new Change.DropView("a")).parent()).isEqualTo(1);
        assertThat(history.pin(history.inForce(), second)).isEqualTo(second);
        assertThat(history.inForce().keys()).isEqualTo(Map.of(TABLE, second));
    }

    @Test
    void writersWaitForEachOtherAndEachSeesTheLast() {
        Runnable writer = () -> IntStream.range(0, 5)
                .forEach(n -> new History(file())
                        .save(now -> Optional.of(
                                new Change.CreateView("v" + now.definitions().size(), "SELECT 1"))));
        IntStream.range(0, 4)
                .mapToObj(n -> CompletableFuture.runAsync(writer, task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertThat(new History(file()).inForce().definitions()).hasSize(20);
        assertThat(new History(file()).steps()).allMatch(step -> step.parent() == step.id() - 1);
    }

    @Test
    void aFileThatIsReplacedIsReadAnew() throws IOException {
        History open = new History(file());
        save(new Change.CreateView("a", "SELECT 1"));
        assertThat(open.inForce().named("a")).isPresent();
        Files.delete(file());
        save(new Change.CreateView("b", "SELECT 1"));
        save(new Change.CreateView("c", "SELECT 1"));
        assertThat(open.inForce().definitions()).extracting(Definition::name).containsExactly("b", "c");
    }

    @ParameterizedTest
    @CsvSource({"99, from a newer Weft", "0, not a Weft history"})
    void anotherFormatIsRefusedUntouched(int format, String message) throws SQLException, IOException {
        save(new Change.CreateView("a", "SELECT 1"));
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file().toUri());
                Statement statement = connection.createStatement()) {
            statement.execute("PRAGMA user_version = " + format);
        }
        byte[] before = Files.readAllBytes(file());
        assertThatThrownBy(() -> save(new Change.DropView("a"))).hasMessageContaining(message);
        assertThat(file()).hasBinaryContent(before);
    }
}
