package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.History;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BranchesTest extends OneTableWorkspace {
    private static final OptionalLong HERE = OptionalLong.empty();

    @Override
    String table() {
        return IntStream.rangeClosed(1, 40)
                .mapToObj(id -> id + "," + (id < 4 ? "Bonn" : "Lyon") + "," + (id == 9 ? "nine" : id))
                .collect(Collectors.joining("\n", "id,city,amount\n", "\n"));
    }

    private List<String> rows(String query) {
        return branches.diffRows("main", Optional.empty(), query).toList().stream()
                .map(Object::toString)
                .toList();
    }

    @Test
    void aDeletedBranchLosesNoStep() {
        sql("CREATE VIEW a AS SELECT 1");
        assertThat(branches.create("trial", HERE, false).notes().get(0)).contains("still on main");
        branches.switchTo("TRIAL");
        branches.undo(HERE);
        assertThat(branches.allSteps().toList())
                .extracting(step -> step.get(6), step -> step.get(7))
                .containsExactly(tuple("main, trial", "trial"), tuple("trial", ""));
        assertThat(branches.diff("main", Optional.empty()).toList())
                .extracting(step -> step.get(0), step -> step.get(6))
                .containsExactly(tuple(1L, "main"));
        assertThatThrownBy(() -> branches.delete("trial")).hasMessageContaining("current");
        branches.switchTo("main");
        assertThat(branches.delete("trial").notes().get(0)).contains("weft branch trial --at 2");
        branches.create("trial", OptionalLong.of(2), true);
        assertThat(weft.history().toList()).hasSize(2);
    }

    @Test
    void badNamesAndStepsAreRefused() {
        assertThatThrownBy(() -> branches.create("Main", HERE, false)).hasMessageContaining("already exists");
        assertThatThrownBy(() -> branches.create("12", HERE, false)).hasMessageContaining("not digits alone");
        assertThatThrownBy(() -> branches.create("b", OptionalLong.of(5), false))
                .hasMessageContaining("no step 5");
        assertThatThrownBy(() -> branches.switchTo("mian")).hasMessageContaining("no branch mian");
        assertThat(branches.list().toList()).containsExactly(List.of("main", true, 0L));
    }

    @Test
    void aStepGoesToTheBranchThatItWasDecidedOn() {
        branches.create("other", HERE, false);
        new History(folder.resolve("history.db")).save(now -> {
            branches.switchTo("other");
            return Optional.of(new Change.CreateView("a", "SELECT 1"));
        });
        assertThat(branches.list().toList()).containsExactly(List.of("main", false, 1L), List.of("other", true, 0L));
    }

    @Test
    void rowsAreComparedAsBags() {
        sql("CREATE MATERIALIZED VIEW stored AS SELECT id, city FROM s.t");
        branches.create("trial", HERE, true);
        weft.correct("s.t", "1", "city", null, never);
        weft.correct("s.t", "2", "city", "Lyon", never);
        assertThat(rows("SELECT city FROM s.t"))
                .containsExactly("[main, 2, Bonn]", "[trial, 1, Lyon]", "[trial, 1, null]");
        assertThat(rows("stored"))
                .containsExactly(
                        "[main, 1, 1, Bonn]", "[trial, 1, 1, null]", "[main, 1, 2, Bonn]", "[trial, 1, 2, Lyon]");
        assertThat(rows("SELECT id, id, id AS times, 1.0 / id FROM s.t")).isEmpty();
        assertThat(rows("SELECT count(city), CAST(NULL AS DATE) FROM s.t")).hasSize(2);
    }

    @Test
    void columnsOfOtherTypesAreComparedByValue() {
        sql("CREATE VIEW v AS SELECT 1 AS x UNION ALL SELECT 2");
        branches.create("trial", HERE, true);
        sql("CREATE OR REPLACE VIEW v AS SELECT 1.0 AS x UNION ALL SELECT 2.5");
        weft.correct("s.t", "9", "amount", "9", never);
        assertThat(rows("v")).containsExactly("[main, 1, 2.0]", "[trial, 1, 2.5]");
        assertThat(rows("s.t")).containsExactly("[trial, 1, 9, Lyon, 9]", "[main, 1, 9, Lyon, nine]");
    }

    @Test
    void whatCannotBeComparedSaysWhy() {
        sql("CREATE VIEW v AS SELECT id FROM s.t");
        sql("CREATE VIEW earlier AS SELECT 1");
        branches.create("trial", HERE, true);
        sql("CREATE OR REPLACE VIEW v AS SELECT id, city FROM s.t");
        sql("DROP VIEW earlier");
        sql("CREATE VIEW later AS SELECT 1");
        assertThatThrownBy(() -> rows("v")).hasMessageContaining("main has (id), and trial has (id, city)");
        assertThatThrownBy(() -> rows("later")).hasMessageContaining("works on trial but not on main");
        assertThatThrownBy(() -> rows("TABLE earlier")).hasMessageContaining("works on main but not on trial");
        assertThatThrownBy(() -> rows("SELECT nothing FROM s.t")).hasMessageNotContaining("works on");
        assertThatThrownBy(() -> rows("DROP VIEW v")).hasMessageContaining("can be compared");
    }
}
