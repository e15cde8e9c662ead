package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ViewsTest {
    private static final String CITIES = "SELECT id, city FROM s.t";

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    private Weft weft;
    private Views views;

    @BeforeEach
    void open() throws IOException {
        Files.createDirectory(folder.resolve("data"));
        Files.writeString(
                folder.resolve("data/t.csv"),
                IntStream.rangeClosed(1, 200)
                        .mapToObj(id -> id + "," + (id == 7 ? "Brelin" : id % 2 == 0 ? "Berlin" : "Madrid") + ","
                                + (id == 9 ? "many" : id % 17))
                        .collect(Collectors.joining("\n", "id,city,size\n", "\n")));
        Files.writeString(folder.resolve("data/known.csv"), "no,name\n1,Berlin\n2,Madrid\n");
        weft = Weft.open(folder);
        weft.add("s", folder.resolve("data").toString(), never);
        views = weft.views(Progress.NONE, never);
    }

    @AfterEach
    void close() {
        weft.close();
    }

    @Test
    void onlyWhatItReadsMakesItStale() throws IOException {
        sql("CREATE VIEW plain AS " + CITIES);
        store("v", "SELECT * FROM plain");
        sql("CREATE VIEW other AS SELECT 1");
        weft.correct("s.known", "1", "name", "Bonn", never);
        weft.correct("s.t", "2", "city", "Berlin", never);
        append("known", "3,Rome");
        assertThat(state("v")).isEqualTo("fresh: ");
        assertThat(refresh()).containsExactly("v nothing");

        weft.correct("s.t", "7", "city", "Berlin", never);
        assertThat(state("v")).isEqualTo("stale: the corrections of s.t changed");
        assertThat(views.refresh(Optional.of("V"), false).report().toList())
                .containsExactly(List.of("v", "updated", 200L, 1L, 1L, "the corrections of s.t changed"));

        append("t", "201,Rome,1");
        assertThat(state("v")).isEqualTo("stale: s.t changed");
        assertRefreshesTo("v", CITIES);

        sql("CREATE OR REPLACE VIEW plain AS " + CITIES + " WHERE id < 5");
        assertThat(state("v")).isEqualTo("stale: the view plain was changed");
        assertRefreshesTo("v", "TABLE plain");
        assertThat(views.refresh(Optional.empty(), true).report().toList().get(0))
                .contains("rebuilt");
    }

    @Test
    void followsRulesAndWhatTheyRead() throws IOException {
        store("v", CITIES);
        store("names", "SELECT name FROM s.known");
        sql("CREATE RULE known_city ON s.t CHECK (city IN (SELECT name FROM names)) REPAIR REMOVE");
        assertThat(state("v")).isEqualTo("stale: the rules on s.t changed");
        assertRefreshesTo("v", CITIES);
        assertThat(sql("TABLE v")).hasSize(199);

        append("known", "3,Brelin");
        assertThat(state("v")).isEqualTo("stale: it reads names, which is stale");
        assertRefreshesTo("v", CITIES);
        assertThat(sql("TABLE v")).hasSize(200);
        assertThatThrownBy(() -> sql("CREATE OR REPLACE MATERIALIZED VIEW names AS SELECT city AS name FROM v"))
                .hasMessageContaining("itself");
    }

    @Test
    void aRuleMayReadAViewOfScores() {
        sql("CREATE VIEW sure AS SELECT city FROM s.t WHERE CLEANLINESS(city) > 0.5 AND city <> 'Madrid'");
        sql("CREATE RULE seen ON s.known CHECK (name IN (SELECT city FROM sure)) REPAIR REMOVE");
        store("v", "SELECT name FROM s.known");
        assertThat(sql("TABLE v")).containsExactly(List.of("Berlin"));
        weft.correct("s.t", "7", "city", "Brelin", never);
        assertThat(state("v")).startsWith("stale");
    }

    @Test
    void saysWhyARuleMadeItRebuild() throws IOException {
        Files.writeString(folder.resolve("data/prices.csv"), "id,price\n1,2.50\n2,9.75\n");
        store("prices", "TABLE s.prices");
        sql("CREATE RULE low ON s.prices CHECK (price < 5) REPAIR DEFAULT(1)");
        store("broken", "TABLE low");
        weft.correct("s.prices", "1", "price", "6.50", never);
        assertThat(views.refresh(Optional.empty(), false).report().toList().toString())
                .contains("rebuilt since it reads the violations of a rule")
                .contains("rebuilt since its column price now has the type ");
        assertThatThrownBy(() -> weft.errors("prices", 5, never))
                .hasMessage("This needs a source's table, and not the view prices.");
    }

    @Test
    void followsDeclarationsAndLabels() throws IOException {
        sql("CREATE MAP m FROM s.t INTO cities (city) IDENTIFIED BY (city)");
        sql("CREATE FUSION f ON s.t BY (city) RESOLVE size USING LONGEST");
        sql("CREATE MATCH same ON s.known LEARN");
        store("mapped", "SELECT city FROM m.cities");
        store("fused", "SELECT city FROM f");
        store("pairs", "SELECT left_id, right_id FROM same");
        assertThat(refresh()).containsExactly("fused nothing", "mapped nothing", "pairs nothing");

        weft.matches(Progress.NONE, never).labeller("same", Optional.empty()).say("1", "2", "yes");
        assertThat(state("pairs")).isEqualTo("stale: the labels of same changed");
        assertThat(state("mapped")).isEqualTo("fresh: ");
        append("t", "201,Rome,1");
        assertRefreshesTo("mapped", "SELECT city FROM m.cities");
        assertRefreshesTo("fused", "SELECT city FROM f");
        assertRefreshesTo("pairs", "SELECT left_id, right_id FROM same");
        assertThat(sql("TABLE pairs")).hasSize(1);
    }

    @Test
    void followsScoresSettingsAndTheClock() throws IOException {
        store("scored", "SELECT id, CLEANLINESS(city) AS c FROM s.t");
        store("cleaned", CITIES + " WITH CLEANING");
        store("timed", "SELECT now() AS t");
        store("drawn", "SELECT random() AS r");
        store("listed", "SELECT table_name FROM information_schema.views");
        assertThat(state("scored")).isEqualTo("fresh: ");
        assertThat(state("cleaned")).isEqualTo("fresh: ");
        assertThat(state("timed")).isEqualTo("stale: it uses the current time");
        assertThat(state("drawn")).isEqualTo("stale: it uses random()");
        assertThat(state("listed")).startsWith("unchecked");

        List<List<Object>> timed = sql("TABLE timed");
        weft.correct("s.t", "7", "city", "Brelin", never);
        assertThat(state("cleaned")).isEqualTo("stale: the answers on s.t changed");
        assertRefreshesTo("scored", "SELECT id, CLEANLINESS(city) FROM s.t");
        assertRefreshesTo("cleaned", CITIES + " WITH CLEANING");
        refresh();
        assertThat(sql("TABLE timed")).isNotEqualTo(timed);

        Path settings = folder.resolve("weft.yaml");
        Files.writeString(settings, "    tables:\n      known:\n        key: [name]\n", StandardOpenOption.APPEND);
        assertThat(state("scored")).isEqualTo("fresh: ");
        Files.writeString(settings, "      t:\n        missing: {city: [Madrid]}\n", StandardOpenOption.APPEND);
        assertThat(state("scored")).isEqualTo("stale: the settings of s.t in weft.yaml changed");
    }

    @Test
    void aQuerySaysWhatItsRowsAreWorth() throws IOException {
        store("v", CITIES);
        store("w", "SELECT city, count(*) AS n FROM v GROUP BY city");
        sql("CREATE VIEW top AS SELECT sum(n)::bigint FROM w");
        assertThat(notes("TABLE top")).isEmpty();

        append("t", "201,Rome,1");
        assertThat(sql("TABLE top")).containsExactly(List.of(200L));
        assertThat(notes("TABLE top")).contains("w is stale: it reads v, which is stale");
        assertThat(views.tree(Optional.empty()).toList())
                .extracting(line -> line.get(0))
                .containsExactly(
                        "top (view)",
                        "└─ w (materialized view, stale)",
                        "   └─ v (materialized view, stale)",
                        "      └─ s.t (table)");
        assertThat(views.refresh(Optional.of("w"), false).report().toList())
                .extracting(row -> row.subList(0, 2))
                .containsExactly(List.of("v", "updated"), List.of("w", "updated"));

        Files.move(folder.resolve("data"), folder.resolve("away"));
        assertThat(sql("TABLE top")).containsExactly(List.of(201L));
        assertThat(notes("TABLE v")).contains("v is unchecked since 2", "s.t cannot be read");
        assertThat(weft.describe("v", never).toList()).hasSize(2);
        assertThat(weft.completions("SELECT * FROM w WHERE ", never)).contains("w", "n");
        assertThat(views.graph(Optional.of("v")).toList())
                .containsExactly(List.of("v", "materialized view", "unchecked", "s.t", "table"));
        Files.move(folder.resolve("away"), folder.resolve("data"));

        MoreFiles.deleteRecursively(folder.resolve(".weft/cache/views"), RecursiveDeleteOption.ALLOW_INSECURE);
        assertThat(state("v")).startsWith("not built");
        assertThat(sql("TABLE top")).containsExactly(List.of(201L));
        assertThat(notes("TABLE top")).contains("w was computed from its sources, since it is not built");
        assertThat(refresh()).containsExactly("v rebuilt", "w rebuilt");
    }

    @Test
    void lineageNeverMixesOldRowsWithNewScores() throws IOException {
        store("v", CITIES);
        weft.correct("s.t", "1", "city", "Rome", never);
        append("t", "201,Madrid,1");
        for (String query : List.of(
                "SELECT city, CLEANLINESS(city) FROM %s ORDER BY id",
                "SELECT city FROM %s ORDER BY id WITH CLEANING")) {
            assertThat(sql(query.formatted("v"))).isEqualTo(sql(query.formatted("s.t")));
            assertThat(notes(query.formatted("v")))
                    .contains("computed from its sources")
                    .doesNotContain("stale");
        }
        assertThat(weft.why("SELECT city FROM v ORDER BY id", 201, "city", SqlOptions.DEFAULT, never)
                        .toList())
                .isEqualTo(weft.why("SELECT city FROM s.t ORDER BY id", 201, "city", SqlOptions.DEFAULT, never)
                        .toList());
        assertThat(weft.reviewAsk("TABLE v", 3, never).toList().toString()).contains("Brelin");
        refresh();
        assertThat(weft.sql("SELECT city FROM v WHERE id = 1", SqlOptions.DEFAULT.withRaw(true), never)
                        .toList())
                .containsExactly(List.of("Madrid"));
    }

    @Test
    void operatorsReadItAsTheyReadItsDefinition() {
        store("v", CITIES);
        store("scored", "SELECT id, CLEANLINESS(city) AS c FROM v");
        sql("CREATE FUSION f ON v KEY (id) BY (city)");
        sql("CREATE MATCH m ON v KEY (id) SIMILARITY jaro_winkler(a.city, b.city) THRESHOLD 0.9 BLOCK BY (id / 4)");
        store("pairs", "SELECT left_id, right_id FROM m");
        assertThat(sql("SELECT city FROM f")).hasSize(3);
        assertThat(sql("SELECT min(COMPLETENESS(city)) FROM v")).containsExactly(List.of(1.0));
        assertThatThrownBy(() -> sql("DROP VIEW v")).hasMessageContaining("would stop working");

        weft.correct("s.t", "7", "city", "Madrid", never);
        assertThat(notes("SELECT city FROM f")).contains("v is stale");
        assertRefreshesTo("pairs", "SELECT left_id, right_id FROM m");
        assertRefreshesTo("scored", "SELECT id, CLEANLINESS(city) FROM s.t");
        assertThat(sql("SELECT city FROM f")).hasSize(2);
    }

    @Test
    void aColumnThatIsHiddenLaterIsNotShown() throws IOException {
        store("v", "TABLE s.known");
        store("w", "TABLE v");
        Files.writeString(folder.resolve("weft.yaml"), "    exclude: [known.name]\n", StandardOpenOption.APPEND);
        assertThat(sql("TABLE w")).containsExactly(List.of(1L), List.of(2L));
        assertThat(notes("TABLE w")).contains("now hides");
        assertRefreshesTo("w", "SELECT no FROM s.known");
        assertThat(notes("TABLE w")).isEmpty();
    }

    @Test
    void keepsOrderAndTypes() {
        String query =
                "SELECT id, size, id / 3.0 AS third, 1.50 AS price, ARRAY[city] AS list, '{\"a\": 1}'::jsonb AS doc,"
                        + " INTERVAL '1 month 2 days' AS span FROM s.t ORDER BY city DESC, id % 7, id";
        store("v", query);
        sql("CREATE VIEW p AS " + query);
        for (String reader :
                List.of("TABLE %s", "SELECT id FROM %s LIMIT 9", "SELECT id FROM %s WHERE id > 9 ORDER BY size, id")) {
            try (Result stored = weft.sql(reader.formatted("v"), never);
                    Result live = weft.sql(reader.formatted("p"), never)) {
                assertThat(stored.fields()).isEqualTo(live.fields());
                assertThat(stored.toList()).isEqualTo(live.toList());
            }
        }
        assertThat(sql("SELECT table_type FROM information_schema.tables WHERE table_name IN ('p', 'v') ORDER BY 1"))
                .containsExactly(List.of("MATERIALIZED VIEW"), List.of("VIEW"));
    }

    @Test
    void aFailureStopsOnlyWhatNeedsIt() throws IOException {
        store("a", "SELECT 10 / (no - 3) AS q FROM s.known");
        store("b", "TABLE a");
        store("c", "TABLE s.known");
        append("known", "3,Rome");
        Views.Refresh refresh = views.refresh(Optional.empty(), false);
        assertThat(refresh.failed()).containsExactly("a", "b");
        assertThat(refresh.report().toList())
                .extracting(row -> row.get(1))
                .containsExactly("failed", "failed", "updated");
        assertThat(sql("TABLE b")).hasSize(2);

        assertThatThrownBy(() -> sql("CREATE OR REPLACE MATERIALIZED VIEW c AS SELECT 1 / (no - 3) FROM s.known"))
                .hasMessageContaining("zero");
        assertThat(state("c")).isEqualTo("fresh: ");
        assertThatThrownBy(() -> views.refresh(Optional.of("cc"), false)).hasMessageContaining("no view cc");
    }

    @Test
    void eachBranchKeepsItsBuild() throws IOException {
        Branches branches = weft.branches(Progress.NONE, never);
        store("v", "SELECT city FROM s.t WHERE id = 7");
        branches.create("old", OptionalLong.empty(), false);
        weft.correct("s.t", "7", "city", "Berlin", never);
        refresh();
        branches.switchTo("old");
        assertThat(state("v")).isEqualTo("fresh: ");
        assertThat(sql("TABLE v")).containsExactly(List.of("Brelin"));
        sql("CREATE OR REPLACE MATERIALIZED VIEW v AS SELECT 'other'");
        branches.undo(OptionalLong.empty());
        assertThat(state("v")).startsWith("not built");
        assertThat(sql("TABLE v")).containsExactly(List.of("Brelin"));
        sql("DROP MATERIALIZED VIEW v");

        branches.switchTo("main");
        assertThat(state("v")).isEqualTo("fresh: ");
        assertThat(sql("TABLE v")).containsExactly(List.of("Berlin"));
        sql("DROP VIEW v");
        try (Stream<Path> files = Files.list(folder.resolve(".weft/cache/views"))) {
            assertThat(files).noneMatch(Files::isDirectory);
        }
    }

    @Test
    void twoRefreshesMayRunAtOnce() throws IOException {
        store("v", CITIES);
        store("w", "SELECT city, count(*) FROM v GROUP BY city");
        append("t", "201,Rome,1");
        try (Weft other = Weft.open(folder)) {
            CompletableFuture<Views.Refresh> second = CompletableFuture.supplyAsync(
                    () -> other.views(Progress.NONE, never).refresh(Optional.empty(), false));
            assertThat(views.refresh(Optional.empty(), false).failed()).isEmpty();
            assertThat(second.join().failed()).isEmpty();
        }
        assertThat(state("w")).isEqualTo("fresh: ");
        assertThat(sql("TABLE w"))
                .containsExactlyInAnyOrderElementsOf(sql("SELECT city, count(*) FROM s.t GROUP BY 1"));
    }

    private void assertRefreshesTo(String view, String query) {
        assertThat(views.refresh(Optional.of(view), false).failed()).isEmpty();
        assertThat(state(view)).isEqualTo("fresh: ");
        assertThat(sql("TABLE " + view)).containsExactlyInAnyOrderElementsOf(sql(query));
    }

    private List<List<Object>> sql(String statement) {
        return weft.sql(statement, never).toList();
    }

    private void store(String name, String query) {
        sql("CREATE MATERIALIZED VIEW " + name + " AS " + query);
    }

    private String notes(String query) {
        try (Result result = weft.sql(query, never)) {
            return String.join(" ", result.notes());
        }
    }

    private String state(String view) {
        return views.list().toList().stream()
                .filter(row -> view.equals(row.get(0)))
                .map(row -> row.get(1) + ": " + row.get(4))
                .findFirst()
                .orElseThrow();
    }

    private List<String> refresh() {
        return views.refresh(Optional.empty(), false).report().toList().stream()
                .map(row -> row.get(0) + " " + row.get(1))
                .toList();
    }

    private void append(String table, String line) throws IOException {
        Files.writeString(folder.resolve("data/" + table + ".csv"), line + "\n", StandardOpenOption.APPEND);
    }
}
