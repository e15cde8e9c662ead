package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeftTest {
    @TempDir
    Path folder;

    private Weft weft;

    @BeforeEach
    void open() throws IOException {
        weft = Weft.open(folder);
        Path file = Files.writeString(folder.resolve("t.csv"), "id,name\n1,a\n2,b\n");
        weft.add("s", file.toString(), new Cancellation());
    }

    @AfterEach
    void close() {
        weft.close();
    }

    private List<List<Object>> sql(String statement) {
        return weft.sql(statement, new Cancellation()).toList();
    }

    @Test
    void viewsAreStepsAndReadsAreNot() {
        sql("CREATE VIEW v AS SELECT id FROM s.t");
        assertThat(sql("SELECT max(id) FROM V")).containsExactly(List.of(2L));
        assertThatThrownBy(() -> sql("CREATE VIEW V AS SELECT 1")).hasMessageContaining("OR REPLACE");
        sql("CREATE OR REPLACE VIEW V AS SELECT id FROM s.t WHERE id = 1");
        assertThat(sql("SELECT max(id) FROM v")).containsExactly(List.of(1L));
        sql("DROP VIEW v");
        sql("DROP VIEW IF EXISTS v");
        assertThat(weft.views(Progress.NONE, new Cancellation()).list().toList())
                .isEmpty();
        assertThat(weft.history().toList())
                .extracting(step -> step.get(4))
                .containsExactly("create-view", "create-view", "drop-view");
        assertThat(folder.resolve(".weft/activity.jsonl"))
                .content()
                .hasLineCount(2)
                .contains("\"step\":2");
    }

    /** Whether that crashes the engine depends on what its memory held, so the test is on what it is sent. */
    @Test
    void theEngineIsNotAskedForADenseRankWithoutAnOrder() {
        String query = "SELECT dense_rank() OVER (), count(*) OVER () FROM s.t a LEFT JOIN s.t b ON a.id = b.id + 9";
        assertThat(sql("EXPLAIN " + query).toString()).doesNotContainIgnoringCase("dense_rank");
        assertThat(sql(query)).containsExactly(List.of(1L, 2L), List.of(1L, 2L));
    }

    @Test
    void aRandomCommonTableIsNotDrawnTwice() {
        String drawn = "WITH c AS (SELECT random() AS z FROM s.t) SELECT count(*) FROM c a";
        assertThat(sql(drawn)).containsExactly(List.of(2L));
        assertThatThrownBy(() -> sql(drawn + " JOIN c b ON a.z = b.z")).hasMessageContaining("read only once");
    }

    @Test
    void aFailureShowsColumnsOfOneNameByThatName() {
        assertThatThrownBy(() -> sql("SELECT *, count(*) FROM (SELECT 1 AS n, 2 AS n) t"))
                .hasMessageStartingWith("The column t.n must be in GROUP BY");
    }

    @Test
    void aViewIsNotBlamedForASourceThatFails(@TempDir Path elsewhere) throws IOException {
        Path file = Files.writeString(elsewhere.resolve("gone.csv"), "a\n1\n");
        weft.add("gone", file.toString(), new Cancellation()).close();
        sql("CREATE VIEW kept AS SELECT * FROM gone.gone");
        Files.delete(file);
        assertThatThrownBy(() -> sql("TABLE kept"))
                .hasMessageContaining("gone.csv")
                .hasMessageNotContaining("In the view");
    }

    @Test
    void aViewThatCannotWorkIsNotSaved() {
        assertThatThrownBy(() -> sql("CREATE VIEW v AS SELECT nme FROM s.t")).hasMessageContaining("nme");
        assertThat(weft.history().toList()).isEmpty();
    }

    @Test
    void noChangeBreaksAnotherViewOrMakesACycle() {
        sql("CREATE VIEW a AS SELECT id, name FROM s.t");
        sql("CREATE VIEW b AS SELECT * FROM a");
        sql("CREATE VIEW c AS SELECT name FROM b");
        assertThatThrownBy(() -> sql("DROP VIEW a")).hasMessageContaining("b uses a");
        assertThatThrownBy(() -> sql("CREATE OR REPLACE VIEW a AS SELECT id FROM s.t"))
                .hasMessageContaining("c uses a");
        assertThatThrownBy(() -> sql("CREATE OR REPLACE VIEW a AS SELECT * FROM b"))
                .hasMessageContaining("itself");
        assertThat(sql("SELECT * FROM c")).hasSize(2);
    }

    @Test
    void removingASourceNamesTheViewsThatMayNeedIt() {
        sql("CREATE VIEW a AS SELECT id FROM s.t");
        assertThat(weft.remove("s").notes()).last().asString().contains("views", ": a.");
        sql("DROP VIEW a");
    }

    @Test
    void aQuerySeesAFileAsItIsNow() throws IOException {
        assertThat(sql("SELECT * FROM s.t")).hasSize(2);
        Files.writeString(folder.resolve("t.csv"), "id,name,more\nx,y,z\n");
        assertThat(sql("SELECT * FROM s.t")).containsExactly(List.of("x", "y", "z"));
    }

    @Test
    void threadsShareOneInstance() {
        assertThat(LongStream.range(0, 16)
                        .parallel()
                        .map(n -> (Long) sql("SELECT max(id) * " + n + " FROM s.t")
                                .get(0)
                                .get(0))
                        .sum())
                .isEqualTo(240);
    }

    @Test
    void cancelledRowsNeverEndAsIfComplete() {
        Cancellation cancellation = new Cancellation();
        try (Result result = weft.sql("SELECT * FROM s.t", cancellation)) {
            assertThat(result.next()).isTrue();
            cancellation.cancel();
            assertThatThrownBy(result::next).hasMessage("Cancelled.");
        }
    }
}
