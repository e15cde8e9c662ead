package dev.weft.integration.sources;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The types that a file's values settle on, as a query meets them. */
class FileTypesTest {
    @TempDir
    Path folder;

    private Analyst reading(String text) throws IOException {
        Analyst analyst = new Analyst(folder.resolve("workspace"));
        analyst.add("lake", Files.writeString(folder.resolve("t.csv"), text).toString());
        return analyst;
    }

    @Test
    void aLateFractionIsNotRounded() throws IOException {
        try (Analyst analyst = reading("q\n" + "1\n".repeat(30_000) + "2.75\n")) {
            assertThat(analyst.rows("SELECT min(q), max(q) FROM lake.t")).containsExactly("1|2.75");
        }
    }

    @Test
    void aMisfitShowsButDoesNotCount() throws IOException {
        try (Analyst analyst = reading("q\n" + "9\n10\n".repeat(10) + "N/A\nmany\n")) {
            assertThat(analyst.rows("SELECT DISTINCT q FROM lake.t"))
                    .containsExactlyInAnyOrder("9", "10", "null", "many");
            assertThat(analyst.rows("SELECT count(*) FROM lake.t WHERE q = 10")).containsExactly("10");
            assertThatThrownBy(() -> analyst.rows("SELECT max(q) FROM lake.t"))
                    .hasMessageContainingAll("many", "lake.t");
        }
    }
}
