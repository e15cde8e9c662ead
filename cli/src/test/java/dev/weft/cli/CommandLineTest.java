package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    @BeforeEach
    void addPeople() throws IOException {
        Path data = Files.createDirectory(folder.resolve("my data"));
        Files.writeString(data.resolve("people.csv"), "id,name,ssn\n1,Zoë,a\n2,Ann,b\n");
        assertThat(weft("add", "hr", data.toString(), "--exclude", "*.ssn").status())
                .isZero();
    }

    private Run weft(String... arguments) {
        return Run.in(folder, arguments);
    }

    @Test
    void aWorkspaceMovesWithItsFiles() throws IOException {
        Path moved = Files.createDirectory(elsewhere.resolve("moved"));
        Files.move(folder.resolve("weft.yaml"), moved.resolve("weft.yaml"));
        Files.move(folder.resolve("my data"), moved.resolve("my data"));
        assertThat(weft("-w", moved.toString(), "sql", "SELECT * FROM hr.people ORDER BY id", "--format", "csv"))
                .isEqualTo(new Run(0, "id,name\n1,Zoë\n2,Ann\n", ""));
    }

    @Test
    void describesATableWithoutItsExcludedColumns() {
        assertThat(weft("describe", "HR.People", "--format", "json").out())
                .contains("\"column\":\"name\",\"type\":\"text\",\"semantic_type\":")
                .doesNotContain("ssn");
    }

    @Test
    void aFailedAddLeavesNothingBehind() {
        Run run = Run.in(
                elsewhere.resolve("new"),
                "add",
                "x",
                elsewhere.resolve("missing.csv").toString());
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("missing.csv").hasLineCount(1);
        assertThat(elsewhere).isEmptyDirectory();
    }

    @Test
    void aDeadSourceDoesNotHideTheOthers() throws IOException {
        Path file = Files.writeString(elsewhere.resolve("gone.csv"), "a\n1\n");
        weft("add", "gone", file.toString());
        Files.delete(file);
        Run tables = weft("tables");
        assertThat(tables.out()).contains("hr.people");
        assertThat(tables.err()).contains("The tables of gone are missing");
        assertThat(weft("sources", "--format", "csv").out()).contains("my data,1,ok", "gone.csv");
        assertThat(weft("sql", "SELECT * FROM hr.people").status()).isZero();
        assertThat(weft("remove", "GONE").err()).contains("Removed gone");
        assertThat(weft("tables").err()).isEmpty();
    }

    @Test
    void aSourceWithAPlainPasswordOrAnUnsetVariableIsRefusedByName() throws IOException {
        Files.writeString(folder.resolve("weft.yaml"), """
                sources:
                  plain: {location: "nostore://me:hunter2@h/d"}
                  unset: {location: "${WEFT_NEVER_SET}/x.csv"}
                  hr: {location: my data}
                """);
        assertThat(weft("sources").out())
                .contains("plain has a password in weft.yaml", "variable WEFT_NEVER_SET", " ok")
                .doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add x nostore://me:hunter2@h/d --verbose",
                "add nostore://me:hunter2@h/d x --verbose",
                "add x y nostore://me:hunter2@h/d",
                "add x y --password hunter2",
                "add x --url=nostore://h/d?password=hunter2",
                "ad x nostore://me:hunter2@h/d",
                "tables --format=nostore://me:hunter2@h",
                "remove nostore://me:hunter2@h/d --verbose"
            })
    void noMistakeShowsAPassword(String line) {
        Run run = weft(line.split(" "));
        assertThat(run.status()).isPositive();
        assertThat(run.toString()).doesNotContain("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tabels",
                "add x",
                "view",
                "sql --explian",
                "sql x -f y",
                "tables -o x.txt",
                "sql ;",
                "sql --engine local --scratch a.b TABLE(x)",
                "profile --engine local --scratch a.b",
                "search a --limit 0",
                "extend hr.people --limit -1",
                "errors hr.people --limit 0",
                "suggest hr.people --script 0",
                "sql --timeout soon x",
                "sql --why 3 x",
                "switch x --at 1",
                "match create m hr.people --budget -1",
                "match ask m --count 1000000",
                "paths a.b.c --budget 3 --quality 0.9",
                "paths a.b.c --budget -1",
                "paths a.b.c --quality 95",
                "paths a.b.c --quality NaN",
                "paths a.b.c --max-query-cost -5",
                "paths a.b.c --weights speed=1",
                "paths a.b.c --weights size=0"
            })
    void wrongUsageIsStatusTwo(String line) {
        Run run = weft(line.split(" "));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("error: ").contains("--help");
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aScriptStopsAtItsFirstFailure() {
        Run run = Run.withInput(
                "\uFEFFSELECT ';' AS a;\r\n-- two\r\nSELECT nme FROM hr.people; SELECT 3 AS c;",
                folder,
                "sql",
                "--format=csv");
        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEqualTo("a\n;\n");
        assertThat(run.err()).contains("Statement 2 of 3", "Did you mean").doesNotContain("\tat ");
    }

    @Test
    void aStatementMayBeginWithAComment() {
        assertThat(weft("sql", "--format", "csv", "-- one\nSELECT 1 AS a").out())
                .isEqualTo("a\n1\n");
    }

    @Test
    void analyzesWithinATimeout() {
        assertThat(weft("sql", "--analyze", "--raw", "--timeout", "5m", "TABLE hr.people")
                        .out())
                .contains("real rows 2,");
    }

    @Test
    void explainsWithoutRows() {
        assertThat(weft("sql", "--explain", "--no-pushdown", "SELECT name FROM hr.people")
                        .out())
                .contains("people")
                .doesNotContain("Zoë");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "json", "parquet", "xlsx"})
    void aFileIsReplacedOnlyByACompleteOne(String ending) throws IOException {
        Path file = Files.writeString(elsewhere.resolve("out." + ending), "old");
        assertThat(weft("sql", "SELECT 1 / (id - 2) FROM hr.people", "-o", file.toString())
                        .status())
                .isEqualTo(1);
        assertThat(file).hasContent("old");
        assertThat(weft("sql", "SELECT * FROM hr.people", "-o", file.toString()).err())
                .contains("Wrote 2 rows");
        assertThat(Files.readAllBytes(file)).isNotEqualTo("old".getBytes(UTF_8));
        assertThat(elsewhere.toFile().list()).containsExactly("out." + ending);
    }

    @Test
    void parquetKeepsNamesAndTypes() throws SQLException {
        Path file = elsewhere.resolve("out.parquet");
        weft("sql", "SELECT name AS \"a b\", 1.50 AS \"A b\" FROM hr.people WHERE id = 1", "-o", file.toString());
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duckDb.createStatement();
                ResultSet row = statement.executeQuery("SELECT \"a b\", \"A b_2\" FROM '" + file + "'")) {
            assertThat(row.next()).isTrue();
            assertThat(row.getObject(1)).isEqualTo("Zoë");
            assertThat(row.getObject(2)).hasToString("1.50");
        }
    }
}
