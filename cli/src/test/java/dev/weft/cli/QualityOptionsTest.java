package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QualityOptionsTest {
    private static final String QUERY = "SELECT id, weight AS \"kg, net\" FROM shop.items WHERE id < 4";

    @TempDir
    static Path workspace;

    @BeforeAll
    static void addItems() throws IOException {
        Files.writeString(
                workspace.resolve("items.csv"),
                IntStream.rangeClosed(1, 100)
                        .mapToObj(id -> id + "," + (id == 3 ? "heavy" : 20 + id % 30) + "\n")
                        .collect(Collectors.joining("", "id,weight\n", "")));
        Files.writeString(workspace.resolve("weft.yaml"), "sources:\n  shop:\n    location: items.csv\n");
    }

    @Test
    void marksAValueAndThenListsItsSources() {
        assertThat(Run.in(workspace, "sql", "--quality", QUERY).out()).contains("heavy [?1]", "1 of 6 values");
        assertThat(Run.in(workspace, "sql", "--why", "3,kg, net", "--format", "csv", QUERY)
                        .out())
                .startsWith("table,row,column,value,cleanliness,part,why,suggestion\n")
                .containsPattern(",3,weight,heavy,0\\.[0-4]\\d*,value,.*\n.*,3,id,3,0\\.99\\d*,filter,,\n");
    }

    @Test
    void aFileGetsColumnsInPlaceOfMarks() {
        Path file = workspace.resolve("out.json");
        Run.in(workspace, "sql", "--quality", QUERY, "-o", file.toString());
        assertThat(file).content().contains("\"kg, net_suspects\":1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"3", "x,id", "-1,id", "1,", "99999999999999999999,1"})
    void refusesWhatIsNoCell(String cell) {
        Run run = Run.in(workspace, "sql", "--why=" + cell, QUERY);
        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("such as 3,city");
    }

    @Test
    void whyChangesNothing() {
        assertThat(Run.in(workspace, "sql", "--why", "1,1", "CREATE VIEW v AS " + QUERY)
                        .err())
                .contains("Nothing was changed");
    }
}
