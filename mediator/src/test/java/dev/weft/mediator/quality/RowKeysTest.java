package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RowKeysTest extends FreshLake {

    private static String size(int line) {
        return line == 7 ? "big" : String.valueOf(line);
    }

    @Test
    void theLeftmostUniqueIdentifierIsPinned() {
        lake.write("t", "name,shop_id,item_code,size", 40, n -> "N" + n + "," + n % 3 + ",I" + n + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("I7 size=big");
        lake.write("t", "name,shop_id,item_code,size", 41, n -> "N" + n + "," + n + ",I" + n + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("I7 size=big");
    }

    @Test
    void aColumnWithOneGapOrOneLateRepeatIsNoKey() {
        lake.write(
                "t",
                "a_id,b_id,c_id,size",
                20_100,
                n -> (n == 9 ? "" : "A" + n) + ",B" + n % 20_099 + ",C" + n + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("C7 size=big", "C9 a_id=null");
    }

    @Test
    void aFirstColumnNeedsLessOfAHint() {
        lake.write("t", "userid,item_code,size", 40, n -> "U" + n + ",I" + n + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("U7 size=big");
    }

    @Test
    void theValuesOfACompoundKeyStayApart() {
        lake.write("t", "a_id,b_id,size", 40, n -> "x|" + n / 5 + "," + n % 5 + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("x\\|1|2 size=big");
    }

    @Test
    void aFingerprintSurvivesReorderingAndNumbersEqualRows() {
        lake.write("t", "name,size", 60, n -> n <= 2 ? "twin,big" : "N" + n + "," + n);
        List<String> before = lake.suspects("t");
        assertThat(before)
                .doesNotHaveDuplicates()
                .filteredOn(it -> it.endsWith("size=big"))
                .hasSize(2);
        lake.write("t", "name,size", 61, n -> n >= 60 ? "twin,big" : "N" + n + "," + n);
        assertThat(lake.suspects("t")).isEqualTo(before);
        assertThat(lake.sql("SELECT name FROM lake.t WHERE CLEANLINESS(size) < 0.5"))
                .hasSize(2);
    }

    @Test
    void aKeyThatNoLongerHoldsNeitherMovesScoresNorMultipliesRows() {
        lake.write("t", "id,zip,city", 100, n -> n + ",Z" + n % 10 + ",C" + n % 5);
        assertThat(lake.errors("t")).isEmpty();
        // Rows 1 and 101 have the same id and city, but the city is wrong in only one of them.
        lake.write("t", "id,zip,city", 101, n -> n == 101 ? "1,Z2,C1" : n + ",Z" + n % 10 + ",C" + n % 5);
        assertThat(lake.sql("SELECT zip, CLEANLINESS(city) > 0.5 FROM lake.t WHERE id = 1 ORDER BY zip"))
                .containsExactly(List.of("Z1", true), List.of("Z2", false));
        try (Result errors = lake.weft.errors("lake.t", 10, new Cancellation())) {
            assertThat(errors.notes()).anyMatch(note -> note.contains("key of lake.t (id) is repeated"));
        }
        lake.write("t", "id,zip,city", 101, n -> n == 101 ? "101,Z2,C1" : n + ",Z" + n % 10 + ",C" + n % 5);
        assertThat(lake.suspects("t")).containsExactly("101 city=C1 -> C2");
    }

    @Test
    void aKeyInTheSettingsReplacesADiscoveredOne() throws IOException {
        lake.write("t", "id,name,size", 40, n -> n + ",N" + n + "," + size(n));
        assertThat(lake.suspects("t")).containsExactly("7 size=big");
        setKey("Name");
        assertThat(lake.suspects("t")).containsExactly("N7 size=big");
        setKey("nane");
        assertThatThrownBy(() -> lake.errors("t")).hasMessageContaining("Did you mean name?");
    }

    @Test
    void storedScoresAreReusedUntilLost() throws IOException {
        lake.write("t", "id,size", 40, n -> n + "," + size(n));
        lake.errors("t");
        List<Path> files = scoreFiles();
        lake.errors("t");
        assertThat(scoreFiles()).hasSize(1).isEqualTo(files);
        Files.delete(files.get(0));
        assertThat(lake.suspects("t")).containsExactly("7 size=big");
    }

    private List<Path> scoreFiles() throws IOException {
        try (Stream<Path> files = Files.walk(lake.root)) {
            return files.filter(file -> file.toString().endsWith(".parquet")).toList();
        }
    }

    private void setKey(String column) throws IOException {
        Files.writeString(lake.root.resolve("weft.yaml"), """
                sources:
                  lake:
                    location: lake
                    tables:
                      t:
                        key: [%s]
                """.formatted(column));
    }
}
