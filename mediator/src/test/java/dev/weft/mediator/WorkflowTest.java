package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.history.Change;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkflowTest {
    private static final String PEOPLE = """
            id,name,city,email
            1,Ann Lee,Oslo,ann@a.no
            2,Bo Dahl,Olso,bo@b.no
            3,Anne Lee,Oslo,ann@a.no
            4,Cy Berg,,cy@c.no
            """;
    private static final String ODD = "it's \"$people\";\r\n-- \\ NULL";
    private static final RunOptions RESUME = new RunOptions(Map.of(), true, OptionalInt.empty());

    @TempDir
    Path folder;

    private final Cancellation going = new Cancellation();
    private final List<Weft> opened = new ArrayList<>();
    private final List<String> notes = new ArrayList<>();

    @AfterEach
    void close() {
        opened.forEach(Weft::close);
    }

    private Weft workspace(String source, Map<String, String> files) throws IOException {
        Path root = folder.resolve("w" + opened.size());
        Path data = Files.createDirectories(root.resolve("data"));
        for (var file : files.entrySet()) {
            Files.writeString(data.resolve(file.getKey()), file.getValue());
        }
        Weft weft = Weft.open(root);
        opened.add(weft);
        weft.add(source, data.toString(), going);
        return weft;
    }

    private List<List<Object>> sql(Weft weft, String statement) {
        return weft.sql(statement, going).toList();
    }

    private void run(Weft weft, String script, RunOptions options) {
        Path file = folder.resolve("flow.weft");
        weft.workflows(going).save(script, file);
        notes.addAll(weft.workflows(going)
                .run(file, options, result -> notes.addAll(result.notes()))
                .notes());
    }

    private static RunOptions set(String name, String table) {
        return new RunOptions(Map.of(name, table), false, OptionalInt.empty());
    }

    private static List<Object> kinds(Weft weft) {
        return weft.history().toList().stream()
                .map(step -> step.get(4))
                .filter(kind -> !kind.equals("pin-key"))
                .toList();
    }

    @Test
    void everyKindOfStepIsExportedOrKnownToNeedNoLine() {
        assertThat(Stream.of(Change.class.getPermittedSubclasses()).map(Class::getSimpleName))
                .as("Give a new kind a line in Export, and a place in the next test")
                .containsExactlyInAnyOrder(
                        "Declare",
                        "Drop",
                        "CreateView",
                        "CreateStoredView",
                        "DropView",
                        "DecideLink",
                        "AnswerCells",
                        "AnswerPairs",
                        "PinKey",
                        "Undo",
                        "Redo",
                        "WriteBack");
    }

    @Test
    void aReplayGivesTheSameAnswers() throws IOException {
        Map<String, String> files =
                Map.of("people.csv", PEOPLE, "orders.csv", "no,buyer,total\n10,1,5\n11,2,7\n12,2,9\n");
        Weft first = workspace("s", files);
        first.profile(List.of("s"), false, Progress.NONE, going);
        first.search("--ann 'lee'", 3).close();
        first.addLink("s.orders.buyer", "s.people.id", going);
        first.paths(List.of("s.people.name", "s.orders.total"), 2, going).close();
        first.correct("s.people", "2", "city", "Bergen", going);
        first.correct("s.people", "4", "city", ODD, going);
        sql(first, "CREATE RULE named ON s.people CHECK (name <> 's.people') REPAIR REMOVE");
        first.correct("s.people", "2", "city", null, going);
        sql(first, "CREATE VIEW gone AS SELECT 1 AS one");
        sql(first, "DROP VIEW gone");
        sql(first, "CREATE VIEW undone AS SELECT 1 AS one");
        sql(first, "TABLE undone");
        first.branches(Progress.NONE, going).undo(OptionalLong.empty()).close();
        sql(
                first,
                "CREATE MATERIALIZED VIEW spent AS SELECT people.city, sum(total) AS total, 'a\r\nb' AS note -- why\n"
                        + "FROM s.people JOIN s.orders ON buyer = s.people.id GROUP BY 1");
        first.views(Progress.NONE, going)
                .refresh(Optional.of("spent"), true)
                .report()
                .close();
        sql(first, "CREATE MATCH same ON s.people LEARN");
        Matches matches = first.matches(Progress.NONE, going);
        matches.labeller("same", Optional.of("Ann")).say("1", "3", "yes");
        matches.labeller("same", Optional.of("Bo")).say("2", "4", "no");
        first.sql("SELECT * FROM s.people; -- all", SqlOptions.DEFAULT.withRaw(true), going)
                .close();
        assertThatThrownBy(() -> sql(first, "SELECT 1 / (id - id) FROM s.people"))
                .hasMessageContaining("zero");

        String script = first.workflows(going).export();
        assertThat(script)
                .containsSubsequence(
                        "parameter $people = s.people;",
                        "profile s;",
                        "search '--ann ''lee''' limit=3;",
                        "links confirm $orders.buyer $people.id;",
                        "paths $people.name $orders.total limit=2;",
                        "correct $people 2 'city' 'Bergen' was='Olso'",
                        "CREATE RULE named ON $people CHECK (name <> 's.people')",
                        "SELECT $people.city",
                        "view refresh spent full=true;",
                        "label same 1 3 yes by='Ann'",
                        "sql raw=true: SELECT * FROM $people;")
                .doesNotContain("undone", "1 / ", "\r");

        Weft second = workspace("s", files);
        run(second, script.replace("profile s;", ""), RunOptions.DEFAULT);
        for (String table : List.of("s.people", "spent", "same")) {
            String query = "SELECT * FROM " + table + " ORDER BY 1, 2";
            assertThat(sql(second, query)).isNotEmpty().isEqualTo(sql(first, query));
        }
        assertThat(second.matches(Progress.NONE, going).labels("same").toList())
                .hasSize(2)
                .isEqualTo(matches.labels("same").toList());

        Weft third = workspace("lake", Map.of("folk.csv", PEOPLE, "orders.csv", files.get("orders.csv")));
        run(
                third,
                script,
                new RunOptions(Map.of("people", "lake.folk", "$Orders", "lake.orders"), false, OptionalInt.empty()));
        assertThat(sql(third, "SELECT * FROM spent ORDER BY 2"))
                .isEqualTo(sql(first, "SELECT * FROM spent ORDER BY 2"));
        assertThat(notes).noneMatch(note -> note.contains("held back"));
    }

    @Test
    void answersNeverLandOnOtherRowsEvenUnderADeclaredKey() throws IOException, SQLException {
        Path file = folder.resolve("crm.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, city TEXT, email TEXT);
                    CREATE TABLE others (id INTEGER PRIMARY KEY, name TEXT, city TEXT, email TEXT);
                    INSERT INTO people VALUES (1, 'Ann', NULL, 'a@a.no'), (2, 'Bo', 'Olso', 'b@b.no'), (3, 'Cy', 'x', 'c@c.no'), (4, 'Di', 'y', 'd@d.no');
                    INSERT INTO others VALUES (1, 'Eve', NULL, 'e@e.no'), (2, 'Bo', 'Rome', 'b@b.no'), (3, 'Cy', 'x', 'c@c.no'), (4, 'Di', 'y', 'd@d.no');
                    """);
        }
        Weft first = workspace("s", Map.of("people.csv", PEOPLE));
        Weft second = workspace("s", Map.of("people.csv", PEOPLE));
        Stream.of(first, second).forEach(weft -> weft.add("crm", file.toString(), going));
        Stream.of("1", "2", "3", "4").forEach(row -> first.correct("crm.people", row, "city", "Oslo", going));
        sql(first, "CREATE MATCH same ON crm.people LEARN");
        first.matches(Progress.NONE, going).labeller("same", Optional.empty()).say("1", "4", "yes");
        second.correct("crm.others", "3", "city", "Bern", going);

        run(second, first.workflows(going).export(), set("people", "crm.others"));

        assertThat(sql(second, "SELECT city FROM crm.others ORDER BY id"))
                .extracting(row -> row.get(0))
                .containsExactly(null, "Rome", "Bern", "Oslo");
        assertThat(second.matches(Progress.NONE, going).labels("same").toList()).isEmpty();
        assertThat(notes).filteredOn(note -> note.contains("is held back")).hasSize(4);
    }

    @Test
    void theWholeScriptIsCheckedFirst() throws IOException {
        Weft weft = workspace("s", Map.of("people.csv", PEOPLE));
        for (String wrong : List.of(
                "SELECT nme FROM v",
                "TABLE $nobody",
                "search 'x' limt=3",
                "paths s.people.nme",
                "profile crm",
                "SELECT (",
                "correct s.people 1 city 'x'",
                "label v 1 2 yes",
                "view refresh w",
                "CREATE VIEW v AS SELECT 2")) {
            assertThatThrownBy(() ->
                            run(weft, "CREATE VIEW v AS\nSELECT name FROM s.people;\n" + wrong, RunOptions.DEFAULT))
                    .hasMessageStartingWith("Line 3: ");
        }
        assertThatThrownBy(() -> run(weft, "profile", set("people", "s.people")))
                .hasMessageContaining("no parameter");
        assertThat(kinds(weft)).isEmpty();
    }

    @Test
    void aFailedRunGoesOnAfterAnEdit() throws IOException {
        Weft weft = workspace("s", Map.of("folk.csv", PEOPLE));
        String script = """
                parameter $people = s.people;
                CREATE VIEW v AS SELECT 1 AS one;
                CREATE OR REPLACE VIEW v AS TABLE $people;
                SELECT 1 / (id - id) FROM v;
                CREATE VIEW w AS TABLE $people;
                """;
        assertThatThrownBy(() -> run(weft, script, set("people", "s.folk")))
                .hasMessageContainingAll("Line 4", "zero", "--resume");
        assertThatThrownBy(() -> run(weft, script, set("people", "s.folk")))
                .hasMessageContainingAll("Line 2", "--resume");
        run(weft, "-- mended\n" + script.replace("id - id", "id"), RESUME);
        run(weft, "-- mended\n" + script.replace("id - id", "id"), RESUME);
        assertThat(kinds(weft)).hasSize(3);

        run(weft, script + "DROP VIEW\nv;", new RunOptions(Map.of(), false, OptionalInt.of(7)));
        assertThat(kinds(weft)).hasSize(4).endsWith("drop-view");
    }

    @Test
    void aRunThatStopsBetweenAStepAndItsNoteDoesNothingTwice() throws IOException {
        Weft weft = workspace("s", Map.of("people.csv", PEOPLE));
        Path file = Files.writeString(folder.resolve("flow.weft"), """
                CREATE VIEW v AS SELECT 1 AS one;
                correct s.people 2 city 'Bergen' was='Olso';
                correct s.people 2 city 'Oslo' was='Olso';
                DROP VIEW v;
                links reject s.people.id s.people.name;
                CREATE VIEW v AS SELECT 2 AS two;
                """);
        for (int step = 1; step <= 5; step++) {
            int stopAt = step;
            RunOptions options = step == 1 ? RunOptions.DEFAULT : RESUME;
            assertThatThrownBy(() -> weft.workflows(going).run(file, options, result -> {
                        if (kinds(weft).size() == stopAt) {
                            throw new IllegalStateException("killed");
                        }
                    }))
                    .hasMessage("killed");
        }
        weft.workflows(going).run(file, RESUME, result -> {});
        assertThat(kinds(weft))
                .containsExactly("create-view", "answer-cells", "drop-view", "decide-link", "create-view");
    }

    @Test
    void whatWasDoneOnATableThatIsGoneDoesNotStopAReplay() throws IOException {
        Weft first = workspace("s", Map.of("old.csv", PEOPLE, "people.csv", PEOPLE));
        sql(first, "CREATE VIEW v AS TABLE s.old");
        sql(first, "CREATE VIEW names AS SELECT name FROM v");
        sql(first, "TABLE names");
        first.correct("s.old", "2", "city", "Oslo", going);
        sql(first, "CREATE OR REPLACE VIEW v AS TABLE s.people");
        Files.delete(folder.resolve("w0/data/old.csv"));

        String script = first.workflows(going).export();
        assertThat(script).contains("-- Left out, as a table is gone: answers and link decisions on s.old");
        Weft second = workspace("s", Map.of("people.csv", PEOPLE));
        run(second, script, RunOptions.DEFAULT);
        assertThat(sql(second, "TABLE names")).hasSize(4);
    }

    @Test
    void aScriptNamesNoCluster() throws IOException {
        Weft weft = workspace("s", Map.of("people.csv", PEOPLE));
        String cluster;
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            cluster = "trino://127.0.0.1:" + closed.getLocalPort() + "?token=hunter2";
        }
        for (String engine : List.of(cluster, "local")) {
            weft.sql("SELECT 1", SqlOptions.DEFAULT.withEngine(EngineChoice.of(engine)), going)
                    .toList();
        }

        String script = weft.workflows(going).export();

        assertThat(script).contains("engine='local'").doesNotContain("trino");
        run(weft, script, RunOptions.DEFAULT);
        for (String line : List.of("sql engine='%s': TABLE s.people;", "profile s engine='%s';")) {
            String foreign = "workflow 1;\n" + line.formatted(cluster);
            assertThatThrownBy(() -> run(weft, foreign, RunOptions.DEFAULT))
                    .hasMessageContaining("engine can only be 'local'");
        }
    }

    @Test
    void theLogKeepsNoPassword() throws IOException {
        Weft weft = workspace("s", Map.of("people.csv", PEOPLE));
        sql(
                weft,
                "SELECT 'postgresql://me:hunter2@db/crm', 'mongodb://db/x?password=hunter2', 'http://a:80/b', 'c@d.no'");
        assertThat(folder.resolve("w0/.weft/activity.jsonl"))
                .content()
                .doesNotContain("hunter2")
                .contains("http://a:80/b", "c@d.no");
    }
}
