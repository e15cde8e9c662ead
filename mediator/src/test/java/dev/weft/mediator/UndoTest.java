package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class UndoTest extends OneTableWorkspace {
    private static final OptionalLong LAST = OptionalLong.empty();

    @Override
    String table() {
        return IntStream.rangeClosed(1, 60)
                .mapToObj(id -> id + "," + (id == 7 ? "Brelin" : id % 2 == 0 ? "Berlin" : "Madrid"))
                .collect(Collectors.joining("\n", "id,city\n", "\n"));
    }

    private List<String> undo(long step) {
        return branches.undo(OptionalLong.of(step)).notes();
    }

    private List<String> redo(long step) {
        return branches.redo(OptionalLong.of(step)).notes();
    }

    @Test
    void eachAuthorTakesBackTheirOwn() {
        sql("CREATE VIEW mine AS SELECT 1");
        try (Weft other = weft.as("other")) {
            other.sql("CREATE VIEW theirs AS SELECT 2", never);
        }
        assertThat(branches.undo(LAST).notes()).containsExactly("Undid step 1 (view mine is SELECT 1), as step 3.");
        assertThatThrownBy(() -> branches.undo(LAST)).hasMessageContaining("nothing to undo");
        assertThat(sql("TABLE theirs")).hasSize(1);
        assertThat(weft.history().toList()).extracting(step -> step.get(6)).containsExactly(true, false, false);
        assertThat(weft.history().toList().get(1)).contains("other");
    }

    @Test
    void whatOthersUseStays() {
        sql("CREATE VIEW a AS SELECT id FROM s.t");
        sql("CREATE OR REPLACE VIEW a AS SELECT id, city FROM s.t");
        sql("CREATE VIEW b AS SELECT city FROM a");
        assertThatThrownBy(() -> undo(2)).hasMessageContaining("Cannot undo step 2. The view b uses a");
        assertThat(undo(1)).last().asString().contains("nothing reads differently");
        undo(3);
        undo(2);
        assertThatThrownBy(() -> redo(3)).hasMessageContaining("view b would come back, but no longer works");
    }

    @Test
    void aRuleDoesNotComeBackWithoutTheViewThatItReads() {
        sql("CREATE VIEW cities AS SELECT 'Berlin' AS name");
        sql("CREATE RULE known ON s.t CHECK (city IN (SELECT name FROM cities))");
        sql("DROP RULE known");
        long dropped = new History(folder.resolve("history.db")).head();
        sql("DROP VIEW cities");
        assertThatThrownBy(() -> undo(dropped)).hasMessageContaining("rule known would come back");
        branches.undo(LAST);
        branches.undo(LAST);
        assertThat(weft.declarations().toList()).hasSize(1);
    }

    @Test
    void noViewComesBackToReadItself() {
        sql("CREATE VIEW b AS SELECT 1 AS x");
        sql("CREATE VIEW a AS SELECT x FROM b");
        sql("CREATE OR REPLACE VIEW a AS SELECT 2 AS x");
        sql("CREATE OR REPLACE VIEW b AS SELECT x FROM a");
        assertThatThrownBy(() -> undo(3)).hasMessageContaining("Cannot undo step 3");
    }

    @Test
    void aNameThatWasTakenSinceIsNotTakenBack() {
        sql("CREATE VIEW a AS SELECT 1");
        sql("DROP VIEW a");
        sql("CREATE VIEW a AS SELECT 2");
        assertThatThrownBy(() -> undo(2)).hasMessageContaining("taken since, by step 3");
        undo(3);
        undo(2);
        assertThatThrownBy(() -> redo(3)).hasMessageContaining("taken since, by step 1");
    }

    @Test
    void aSourceThatIsDownOrGoneDoesNotStopUndo() throws IOException {
        sql("CREATE VIEW a AS SELECT id FROM s.t");
        sql("CREATE VIEW b AS SELECT id FROM a");
        sql("DROP VIEW b");
        Files.move(folder.resolve("data"), folder.resolve("away"));
        assertThat(branches.undo(LAST).notes()).last().asString().contains("view b cannot be read now");
        weft.remove("s");
        branches.undo(LAST);
        branches.undo(LAST);
        branches.redo(LAST);
        assertThat(weft.views(Progress.NONE, new Cancellation()).list().toList())
                .extracting(view -> view.get(0))
                .containsExactly("a");
    }

    @Test
    void scoresQueriesAndSearchAreAsBeforeACorrectionThatIsUndone() {
        profile();
        List<?> before = seen();
        weft.correct("s.t", "7", "city", "Zanzibar", never);
        profile();
        List<?> corrected = seen();
        assertThat(weft.search("Zanzibar", 5).toList()).isNotEmpty();
        branches.create("corrected", LAST, false);

        assertThat(branches.undo(LAST).notes()).last().asString().contains("Profiled s.t again");
        assertThat(seen()).isEqualTo(before).isNotEqualTo(corrected);
        branches.switchTo("corrected");
        assertThat(seen()).isEqualTo(corrected);
        branches.switchTo("main");
        assertThat(seen()).isEqualTo(before);
        assertThatThrownBy(() -> undo(1)).hasMessageContaining("pins a row key");
    }

    private void profile() {
        weft.profile(List.of(), false, Progress.NONE, never);
    }

    private List<?> seen() {
        return List.of(
                weft.paths(List.of("s.t.id", "s.t.city"), 1, never).toList(),
                weft.search("Zanzibar", 5).toList(),
                weft.describe("s.t.city", never).toList(),
                weft.errors("s.t", 10, never).toList(),
                sql("SELECT id, city, CLEANLINESS(city) FROM s.t ORDER BY id"));
    }

    @Test
    void undoStopsAtAWriteBackAndSaysHowToGoOn() {
        weft.correct("s.t", "7", "city", "Berlin", never);
        History history = new History(folder.resolve("history.db"));
        Change.AnswerCells cells = (Change.AnswerCells) history.steps().get(1).change();
        history.save(
                now -> Optional.of(new Change.WriteBack("s", Change.WriteBack.Stage.DONE, 1, cells, cells, Map.of())));
        assertThatThrownBy(() -> branches.undo(LAST)).hasMessageContainingAll("cannot be taken back", "`weft undo 2`");
        assertThat(history.head()).isEqualTo(3);
        assertThat(undo(2)).last().asString().contains("Step 3 wrote it to the source");
    }

    @Test
    void storedRowsDoNotHideThatAViewWouldBreak() {
        sql("CREATE VIEW a AS SELECT id FROM s.t");
        sql("CREATE MATERIALIZED VIEW b AS SELECT id FROM a");
        assertThatThrownBy(() -> undo(1)).hasMessageContaining("b uses a");
    }
}
