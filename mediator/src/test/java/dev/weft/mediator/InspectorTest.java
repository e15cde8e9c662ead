package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.PlacedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectorTest {
    private static final String CITIES = "SELECT city FROM shop.people ORDER BY id";

    @AutoClose
    private Weft weft;

    private Path file;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        file = Files.writeString(folder.resolve("people.csv"), "id,name,city\n2,Ann,Oslo\n3,Bo,Oslo\n4,Cy,bergen\n");
        weft = Weft.open(folder);
        weft.add("shop", file.toString(), new Cancellation());
    }

    private Inspector inspector() {
        return weft.inspector(SqlOptions.DEFAULT, new Cancellation());
    }

    private List<String> names(String query) {
        List<String> names = new ArrayList<>();
        try (Result rows = inspector().rows(query)) {
            while (rows.next()) {
                names.add(rows.rowName());
            }
        }
        return names;
    }

    private CellTrace.Source source(int row) {
        return inspector()
                .trace(CITIES, names(CITIES).get(row), 0)
                .orElseThrow()
                .sources()
                .get(0);
    }

    private void sql(String statement) {
        weft.sql(statement, new Cancellation()).close();
    }

    @Test
    void findsACellAfterAnEqualRowTookItsPlace() throws IOException {
        List<String> names = names(CITIES);
        Files.writeString(file, "id,name,city\n1,Al,Oslo\n2,Ann,Oslo\n4,Cy,Molde\n");

        CellTrace moved = inspector().trace(CITIES, names.get(0), 0).orElseThrow();
        assertThat(moved.sources().get(0).cell().row()).isEqualTo("2");
        assertThat(moved.hasChanged()).isFalse();
        assertThat(inspector().trace(CITIES, names.get(1), 0)).isEmpty();
        CellTrace changed = inspector().trace(CITIES, names.get(2), 0).orElseThrow();
        assertThat(changed.value()).isEqualTo("Molde");
        assertThat(changed.hasChanged()).isTrue();
    }

    @Test
    void takesTheParametersOfItsOptions() {
        String query = "SELECT city FROM shop.people WHERE id = ?";
        Inspector inspector = weft.inspector(SqlOptions.DEFAULT.withParameters(List.of(4)), new Cancellation());
        try (Result rows = inspector.rows(query)) {
            assertThat(rows.next()).isTrue();
            assertThat(inspector.trace(query, rows.rowName(), 0).orElseThrow().value())
                    .isEqualTo("bergen");
        }
        assertThat(inspector.plan(query, true).run().orElseThrow().rows()).isOne();
    }

    @Test
    void everyRowIsFoundByItsNameAndHasAPlan() {
        for (String query : List.of(
                "SELECT 1",
                "VALUES (1), (1), (NULL)",
                "SELECT count(*) FROM shop.people",
                "SELECT city, sum(id) FROM shop.people GROUP BY ROLLUP (city)",
                "SELECT city FROM shop.people UNION ALL SELECT city FROM shop.people",
                "SELECT x FROM shop.people, UNNEST(ARRAY[name, city, city]) AS t(x)",
                "SELECT b.name FROM shop.people a LEFT JOIN shop.people b ON a.id = b.id + 1",
                "SELECT rank() OVER (ORDER BY city) FROM shop.people WHERE id IN (SELECT id + 1 FROM shop.people) LIMIT 2")) {
            List<String> names = names(query);
            List<List<Object>> rows =
                    weft.quality(query, SqlOptions.DEFAULT, new Cancellation()).toList();
            for (int row = 0; row < rows.size(); row++) {
                CellTrace trace = inspector().trace(query, names.get(row), 0).orElseThrow();
                assertThat(trace.value()).as(query).isEqualTo(rows.get(row).get(0));
                assertThat(trace.hasChanged()).as(query).isFalse();
            }
            assertThat(inspector().plan(query, true).run().orElseThrow().rows()).isEqualTo(rows.size());
        }
    }

    @Test
    void refusesAnAnswerOnACellThatWasAnsweredOrRenumbered() throws IOException {
        CellTrace.Seen first = source(0).cell();
        CellTrace.Seen second = source(1).cell();
        assertThat(inspector().correct(first, null).step()).isPresent();
        assertThatThrownBy(() -> inspector().confirm(first)).hasMessageContaining("its city is now NULL");

        Files.writeString(file, "id,name,city\n2,Ann,Oslo\n3,Dorte,Oslo\n4,Cy,bergen\n");
        assertThatThrownBy(() -> inspector().correct(second, "Molde")).hasMessageContaining("has changed");
    }

    @Test
    void aCellThatARuleRepairsCanBeConfirmed() {
        sql("CREATE RULE loud ON shop.people CHECK (city = upper(city)) REPAIR SET city = upper(city)");
        CellTrace.Source repaired = source(2);
        assertThat(repaired.held()).isEqualTo("bergen");
        assertThat(repaired.used()).isEqualTo("BERGEN");
        inspector().confirm(repaired.cell());
        assertThat(source(2).used()).isEqualTo("bergen");
    }

    @Test
    void everyShapeOfQueryHasAPlanThatReachesItsStore() {
        for (String query : List.of(
                "WITH RECURSIVE n(i) AS (SELECT min(id) FROM shop.people UNION SELECT i + 1 FROM n WHERE i < 5) TABLE n",
                "SELECT * FROM shop.people a, LATERAL (SELECT name FROM shop.people b WHERE b.id < a.id ORDER BY 1 LIMIT 1) c",
                "SELECT (SELECT max(b.id) FROM shop.people b WHERE b.city <> a.city), (SELECT 1) FROM shop.people a",
                "SELECT extract(year FROM DATE '2024-01-01' + id * INTERVAL '1 day'), trim(name), ARRAY[id, 1] FROM shop.people",
                "SELECT count(DISTINCT id) FILTER (WHERE id BETWEEN 1 AND 3 OR city IN ('a', 'b')), string_agg(name, ',') FROM shop.people",
                "SELECT id FROM shop.people EXCEPT SELECT sum(id) OVER (ORDER BY id ROWS 1 PRECEDING) FROM shop.people OFFSET 1",
                "EXPLAIN SELECT CLEANLINESS(city) FROM shop.people WHERE NOT EXISTS (SELECT 1 WHERE id = 2) WITH CLEANING")) {
            assertThat(kinds(inspector().plan(query, false).root())).as(query).contains(QueryPlan.Kind.STORE);
        }
    }

    private static Stream<QueryPlan.Kind> kinds(QueryPlan.Step step) {
        return Stream.concat(Stream.of(step.kind()), step.inputs().stream().flatMap(InspectorTest::kinds));
    }

    @Test
    void putsCleaningBetweenTheStoreAndTheEngine() {
        sql("CREATE RULE loud ON shop.people CHECK (city = upper(city)) REPAIR SET city = upper(city)");
        QueryPlan.Step step = inspector()
                .plan("SELECT city, count(*) FROM shop.people GROUP BY 1", false)
                .root();
        assertThat(kinds(step))
                .startsWith(QueryPlan.Kind.ENGINE)
                .contains(QueryPlan.Kind.CLEANING)
                .endsWith(QueryPlan.Kind.STORE);
    }

    @Test
    void runsNoChangeAndPlacesAMistakeOnlyInTheStatementGiven() throws IOException {
        assertThatThrownBy(() -> inspector().rows("CREATE VIEW v AS SELECT 1"))
                .hasMessageContaining("Nothing was changed");
        assertThatThrownBy(() -> names("SELECT id,\n  nme FROM shop.people"))
                .isInstanceOfSatisfying(
                        PlacedException.class,
                        e -> assertThat(List.of(e.place().line(), e.place().column()))
                                .containsExactly(2, 3));
        sql("CREATE VIEW v AS SELECT name FROM shop.people");
        Files.writeString(file, "id,city\n1,Oslo\n");
        assertThatThrownBy(() -> names("TABLE v"))
                .hasMessageContaining("In the view v")
                .isNotInstanceOf(PlacedException.class);
    }
}
