package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scores mean what they say, on clean tables and on tables whose errors are known. */
class CalibrationTest {

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void open(@TempDir Path folder) {
        lake = new Lake(folder);
    }

    @ParameterizedTest
    @CsvSource({"1, 300, 0.02", "2, 1000, 0.005", "3, 1000, 0.04", "4, 1000, 0.08", "5, 1500, 0.15"})
    void plantedErrorsAreFoundAndMended(int seed, int rows, double damage) {
        Staff staff = new Staff(seed, rows, damage);
        String table = "staff" + seed;
        staff.write(lake, table);
        List<List<Object>> suspects = lake.errors(table);
        double right = suspects.stream()
                .filter(it -> !Staff.cell(staff.clean, it).equals(Staff.cell(staff.dirty, it)))
                .count();
        List<List<Object>> sure = suspects.stream()
                .filter(it -> it.get(6) instanceof Double chance && chance >= 0.9)
                .toList();
        double mended = sure.stream()
                .filter(it -> Staff.cell(staff.clean, it).equals(it.get(5)))
                .count();
        double wrong = staff.wrongCells();
        String sum = Staff.COLUMNS.stream()
                .map(it -> "avg(CLEANLINESS(\"" + it + "\"))")
                .collect(Collectors.joining(" + "));
        double mean = lake.number("SELECT " + sum + " FROM lake." + table) / Staff.COLUMNS.size();

        assertThat(right / suspects.size()).as("precision").isGreaterThan(0.9);
        assertThat(right / wrong).as("recall").isGreaterThan(0.8);
        assertThat(sure.size() / wrong).as("errors with a sure repair").isGreaterThan(0.15);
        assertThat(mended / sure.size()).as("sure repairs that are right").isGreaterThan(0.9);
        assertThat(mean).isCloseTo(1 - wrong / rows / Staff.COLUMNS.size(), within(0.05));
    }

    @Test
    void aJoinOfSixCleanTablesIsTrusted() {
        for (int seed = 10; seed < 16; seed++) {
            new Staff(seed, 800, 0).write(lake, "clean" + seed);
        }
        String from = IntStream.range(11, 16)
                .mapToObj(it -> " JOIN lake.clean" + it + " USING (id)")
                .collect(Collectors.joining());
        assertThat(lake.number("SELECT min(CLEANLINESS(*)) FROM lake.clean10" + from))
                .isGreaterThan(0.99);
    }
}
