package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the user decided about a table outlives the table's format, store, order and spelling. */
class ReplacedTableTest {
    private static final String PEOPLE = "lake.people";

    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    private Path lake;

    @AutoClose
    private Weft weft;

    @BeforeEach
    void open() throws IOException {
        lake = Files.createDirectory(folder.resolve("lake"));
        weft = Weft.open(folder);
        write("towns.csv", "name,land", "Oslo,NO", "Rome,IT");
        weft.add("lake", lake.toString(), never).close();
    }

    private void write(String file, String... lines) throws IOException {
        Files.write(lake.resolve(file), List.of(lines));
    }

    private String sql(String statement) {
        return weft.sql(statement, never).toList().toString();
    }

    private List<String> profile() {
        return weft.profile(List.of(), false, Progress.NONE, never).notes();
    }

    private List<String> check() {
        return weft.check(Optional.empty(), never).toList().stream()
                .map(row -> row.get(2) + " " + row.get(0) + (row.get(3) == null ? "" : ": " + row.get(3)))
                .toList();
    }

    /** The name of the one row that a query of a column gives. */
    private String rowOf(String query) {
        Result why = weft.why(query, 1, "1", SqlOptions.DEFAULT, never);
        int place = why.fields().stream().map(field -> field.name()).toList().indexOf("row");
        return String.valueOf(why.toList().get(0).get(place));
    }

    /** Saves what a query gives of the stored rows in place of a file. */
    private void replace(String old, String file, String query) throws IOException {
        Path next = folder.resolve(file);
        weft.export(
                weft.sql(query, SqlOptions.DEFAULT.withRaw(true), never),
                next,
                FileFormat.of(next).orElseThrow(),
                never);
        Files.delete(lake.resolve(old));
        Files.move(next, lake.resolve(file));
    }

    private void sqlite(String source, String... statements) throws SQLException {
        Path file = folder.resolve(source + ".sqlite");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            for (String each : statements) {
                statement.execute(each);
            }
        }
    }

    private void everythingIsKeptThroughEveryFormat(String key) throws IOException {
        Files.writeString(
                lake.resolve("people.json"),
                IntStream.rangeClosed(1, 12)
                        .mapToObj(n -> "{" + (key.isEmpty() ? "" : "\"id\":" + n + ",") + "\"name\":\"Name "
                                + (char) ('a' + n)
                                + "\",\"town\":\"" + (n == 2 || n == 3 ? "Olso" : "Rome") + "\",\"fee\":" + n + ".50,"
                                + "\"day\":\"2024-01-" + (10 + n) + "\",\"paid\":" + (n % 2 == 0) + ",\"note\":\"\"}")
                        .collect(Collectors.joining(",", "[", "]")));
        profile();
        String row = rowOf("SELECT town FROM lake.people WHERE fee = 2.5");
        weft.correct(PEOPLE, row, "town", "Oslo", never);
        weft.correct(PEOPLE, row, "fee", "20.25", never);
        weft.correct(PEOPLE, row, "note", "seen", never);
        weft.addLink("lake.people.town", "lake.towns.name", never);
        sql("CREATE RULE cheap ON lake.people CHECK (fee < 100)");
        sql("CREATE VIEW people AS SELECT name, fee::float8, note FROM lake.people WHERE town = 'Oslo'");
        Matches matches = weft.matches(Progress.NONE, never);
        matches.create(MatchRequest.of("same", PEOPLE));
        matches.labeller("same", Optional.empty())
                .say(row, rowOf("SELECT town FROM lake.people WHERE fee = 5.5"), "yes");

        String last = "people.json";
        for (List<String> next : List.of(
                List.of("people.csv", "note, paid, day, fee, town, name"),
                List.of("people.xlsx", "name, town, fee, day, paid, nullif(note, '') AS note, 7 AS added"),
                List.of(
                        "people.parquet",
                        "town, name, fee::float8 AS fee, day::timestamp AS day, paid::int AS paid, note::text AS note"),
                List.of(
                        "PEOPLE.json",
                        "name AS \"Name\", town AS \"TOWN\", fee AS \"Fee\", day::date AS day, paid, note"))) {
            replace(last, next.get(0), "SELECT " + key + next.get(1) + " FROM lake.people ORDER BY random()");
            last = next.get(0);
            assertThat(check()).as(last).hasSize(8).allMatch(line -> line.startsWith("kept"));
            assertThat(sql("TABLE people")).as(last).isEqualTo("[[Name c, 20.25, seen]]");
            assertThat(sql("SELECT least(left_name, right_name), greatest(left_name, right_name) FROM same.pairs"))
                    .as(last)
                    .contains("[Name c, Name f]");
        }
        assertThat(profile()).contains("lake.PEOPLE: Kept: 3 corrections, 1 label, 1 link, 1 match, 1 rule, 1 view.");
        assertThat(weft.links(Optional.of(PEOPLE), Optional.empty()).toList().toString())
                .contains("by a user");
        assertThat(weft.rules(Optional.of(PEOPLE), never).toList()).hasSize(1);
        assertThat(weft.corrections(Optional.empty(), never).toList()).allMatch(it -> "applied".equals(it.get(5)));
    }

    @Test
    void underAKey() throws IOException {
        everythingIsKeptThroughEveryFormat("id, ");
    }

    @Test
    void underAFingerprint() throws IOException {
        everythingIsKeptThroughEveryFormat("");
    }

    @Test
    void whatNoLongerFitsIsReportedWithAWayOn() throws IOException {
        write("people.csv", "id,name,town,fee", "1,Al,Rome,1", "2,Bo,Olso,2");
        profile();
        weft.correct(PEOPLE, "2", "town", "Oslo", never);
        weft.correct(PEOPLE, "2", "fee", "3", never);
        weft.addLink("lake.people.town", "lake.towns.name", never);
        sql("CREATE RULE placed ON lake.people CHECK (town <> '')");
        sql("CREATE RULE cheap ON lake.people CHECK (fee < 100)");
        sql("CREATE VIEW homes AS SELECT town FROM lake.people");

        write("people.csv", "id,name,fee", "1,Al,1", "2,Bo,2");
        assertThat(String.join("\n", profile()))
                .contains(
                        "lake.people: Kept: 1 correction, 1 rule. No longer fitting: 1 correction, 1 link, 1 rule, 1 view.",
                        "the correction lake.people.town in row 2. Its column is gone.",
                        "lake.people has no column town.");
        assertThat(profile()).hasSize(1);
        assertThatThrownBy(() -> sql("TABLE lake.people")).hasMessageContaining("`DROP RULE placed`");
        sql("DROP RULE placed");
        assertThat(sql("SELECT sum(fee) FROM lake.people")).isEqualTo("[[4]]");

        Files.delete(lake.resolve("people.csv"));
        assertThat(String.join("\n", profile())).contains("No longer fitting: 2 corrections, 1 link, 1 rule, 1 view.");
        assertThat(weft.check(Optional.of(PEOPLE), never).toList()).hasSize(5);
    }

    @Test
    void aRowThatOnlyALostColumnToldFromOthersIsNotGuessed() throws IOException {
        write("people.csv", "id,name,town", "1,Al,Olso", "2,Bo,Olso");
        weft.correct(PEOPLE, "2", "town", "Oslo", never);
        write("people.csv", "id,town", "1,Olso", "2,Olso");
        assertThat(check()).singleElement().asString().startsWith("stale correction: The columns that told its row");
    }

    @Test
    void aKeyThatIsGoneOrRespeltIsReplaced() throws IOException {
        write("people.csv", "id,name,town", "1,Al,Olso", "2,Bo,Olso", "3,Cy,Rome", "4,Cy,Rome");
        weft.correct(PEOPLE, "2", "town", "Oslo", never);
        weft.correct(PEOPLE, "3", "town", "Roma", never);
        write("people.csv", "id,name,town", "1.0,Al,Olso", "2.0,Bo,Olso", "3.0,Cy,Rome", "4.5,Cy,Rome");
        assertThat(check()).containsExactly("kept correction", "kept correction");

        write("people.csv", "code,name,town", "x,Al,Olso", "y,Bo,Olso", "z,Cy,Rome");
        weft.correct(PEOPLE, "x", "name", "Alf", never);
        assertThat(sql("TABLE lake.people ORDER BY 1")).isEqualTo("[[x, Alf, Olso], [y, Bo, Oslo], [z, Cy, Rome]]");
        assertThat(check()).first().asString().contains("Its key (id) is gone");
    }

    @Test
    void aDeclaredKeyIsNotTrustedInWhatReplacesItsTable() throws IOException, SQLException {
        sqlite(
                "db",
                "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, town TEXT)",
                "INSERT INTO people VALUES (1, 'Al', 'Olso'), (2, 'Bo', 'Olso'), (3, 'Cy', 'Olso')");
        weft.add("db", folder.resolve("db.sqlite").toString(), never);
        weft.correct("db.people", "1", "town", "Oslo", never);
        weft.correct("db.people", "2", "town", "Bern", never);
        String corrected = "SELECT name, town FROM db.people WHERE town <> 'Olso'";

        sqlite("db", "UPDATE people SET id = 4 WHERE id = 2", "UPDATE people SET id = 2 WHERE id = 3");
        assertThat(sql(corrected)).isEqualTo("[[Al, Oslo]]");

        weft.remove("db");
        write("people.csv", "id,name,town", "1,Al,Olso", "2,Di,Olso");
        weft.add("DB", lake.resolve("people.csv").toString(), never);
        assertThat(sql(corrected)).isEqualTo("[[Al, Oslo]]");
        assertThat(profile()).contains("DB.people: Kept: 1 correction. No longer fitting: 1 correction.");
    }

    @Test
    void aProfileNamesOnlyAFewOfTheTablesOnWhichAllIsKept() throws IOException {
        for (int at = 1; at <= 7; at++) {
            write("part" + at + ".csv", "id", "1");
            sql("CREATE VIEW v" + at + " AS SELECT id FROM lake.part" + at);
        }
        assertThat(profile())
                .contains("lake.part5: Kept: 1 view.", "All is kept on 2 more tables.")
                .noneMatch(note -> note.startsWith("lake.part6"));
    }

    @Test
    void withoutAKeyACorrectionIsOnItsOwnRowWhateverIsMovedOrDeleted() throws IOException {
        Random random = new Random(9);
        List<List<Integer>> rows = new ArrayList<>();
        for (int n = 0; n < 16; n++) {
            rows.add(List.of(n / 4 + 2, n % 4 + 2, 9));
        }
        writeRoutes(rows, List.of(0, 1, 2));
        for (int from = 2; from < 5; from++) {
            String row = rowOf("SELECT c2 FROM lake.routes WHERE c0 = " + from + " AND c1 = " + (from + 1));
            weft.correct("lake.routes", row, "c2", "100", never);
        }
        for (int round = 0; round < 12; round++) {
            List<Integer> order = new ArrayList<>(List.of(0, 1, 2));
            Collections.shuffle(order, random);
            Collections.shuffle(rows, random);
            List<List<Integer>> left = rows.subList(0, 4 + round);
            writeRoutes(left, order);
            assertThat(sql("SELECT c0 FROM lake.routes WHERE c2 = 100 ORDER BY 1"))
                    .as("%s of %s", order, left)
                    .isEqualTo(left.stream()
                            .filter(row -> row.get(1) == row.get(0) + 1)
                            .map(row -> row.subList(0, 1))
                            .sorted((one, other) -> one.get(0) - other.get(0))
                            .toList()
                            .toString());
        }
    }

    private void writeRoutes(List<List<Integer>> rows, List<Integer> order) throws IOException {
        List<String> lines = new ArrayList<>();
        lines.add(order.stream().map(at -> "c" + at).collect(Collectors.joining(",")));
        rows.forEach(row ->
                lines.add(order.stream().map(at -> row.get(at).toString()).collect(Collectors.joining(","))));
        Files.write(lake.resolve("routes.csv"), lines);
    }
}
