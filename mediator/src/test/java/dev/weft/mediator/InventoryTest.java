package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.TableSample.Cell;
import dev.weft.mediator.TableSample.Doubt;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InventoryTest {
    private final Cancellation never = new Cancellation();

    @TempDir
    Path folder;

    @AutoClose
    private Weft weft;

    private Inventory inventory;

    @BeforeEach
    void addTablesWithEachKindOfKey() throws IOException {
        Files.createDirectory(folder.resolve("data"));
        write("single", "id", row -> "" + row);
        write("compound", "shop,till", row -> "s|" + row / 10 + "," + row % 10);
        write("keyless", "lane", row -> "" + row % 2);
        weft = Weft.open(folder);
        weft.add("s", folder.resolve("data").toString(), never).close();
        inventory = weft.inventory();
    }

    /** Rows 3 and 150 have a misspelt city. */
    private void write(String table, String header, IntFunction<String> key) throws IOException {
        Files.writeString(
                folder.resolve("data/" + table + ".csv"),
                IntStream.range(0, 200)
                        .mapToObj(row ->
                                (row == 3 ? "Hambrug" : row == 150 ? "Lisbno" : row % 3 == 0 ? "Hamburg" : "Lisbon")
                                        + "," + key.apply(row))
                        .collect(Collectors.joining("\n", "city," + header + "\n", "\n")));
    }

    private void profile() {
        weft.profile(List.of(), false, Progress.NONE, never).close();
    }

    private TableSample sample(String name, boolean isSuspectsOnly) {
        return inventory.sample(inventory.outline(name, never), isSuspectsOnly, never);
    }

    private static List<Cell> suspects(TableSample sample) {
        return sample.rows().stream()
                .flatMap(List::stream)
                .filter(cell ->
                        cell.trust().filter(trust -> trust.suspects() > 0).isPresent())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"s.single", "s.compound", "s.keyless"})
    void aMarkedCellIsNamedAsACorrectionTakesIt(String table) {
        profile();
        List<Cell> marked = suspects(sample(table, true));
        assertThat(marked).extracting(Cell::value).containsExactlyInAnyOrder("Hambrug", "Lisbno");

        for (Cell cell : marked) {
            Doubt doubt = cell.doubt().orElseThrow();
            weft.correct(
                            doubt.table(),
                            doubt.row(),
                            doubt.column(),
                            doubt.suggestion().orElseThrow(),
                            never)
                    .close();
        }

        TableSample after = sample(table, true);
        assertThat(after.rows()).isEmpty();
        assertThat(after.judgement().orElseThrow().table().suspects()).isZero();
        assertThat(sample(table, false).rows())
                .extracting(row -> row.get(0).value())
                .isSubsetOf("Hamburg", "Lisbon")
                .hasSize(12);
    }

    @Test
    void aCellOfAViewLeadsToItsSourceCell() {
        weft.sql("CREATE VIEW \"my view\" AS SELECT id, upper(city) AS town FROM s.single ORDER BY id", never)
                .close();
        assertThat(suspects(sample("my view", false))).extracting(Cell::value).containsExactly("HAMBRUG");
        assertThat(inventory.doubts(inventory.outline("my view", never), 4, 2, never))
                .extracting(Doubt::table, Doubt::row, Doubt::column, Doubt::suggestion)
                .containsExactly(tuple("s.single", "3", "city", Optional.of("Hamburg")));
    }

    @Test
    void aTotalIsMarkedForOneSuspectAmongManyCells() {
        weft.sql("CREATE VIEW total AS SELECT sum(length(city)) AS letters FROM s.single", never)
                .close();
        assertThat(suspects(sample("total", false))).hasSize(1);
        assertThat(inventory.doubts(inventory.outline("total", never), 1, 1, never))
                .extracting(Doubt::row)
                .containsExactlyInAnyOrder("3", "150");
    }

    @Test
    void aReaderSeesTheMarksOfARule() {
        profile();
        weft.sql("CREATE RULE positive ON s.single CHECK (id > 0)", never).close();
        inventory = weft.readOnly().inventory();
        assertThat(suspects(sample("s.single", false))).extracting(Cell::value).containsExactly(0L, "Hambrug");
    }

    @Test
    void aLookAtAnUnprofiledTableScoresNothing() {
        assertThat(inventory.sources().get(0).tables()).isEmpty();
        assertThat(inventory.askSources(never).get(0).tables()).hasSize(3);
        assertThat(sample("S.Single", false).rows()).hasSize(12);
        assertThat(inventory.outline("s.single", never).trust()).isEmpty();
    }

    @Test
    void aSourceThatIsDownKeepsItsProfiles() throws IOException {
        profile();
        Files.move(folder.resolve("data"), folder.resolve("elsewhere"));

        SourceOutline source = inventory.askSources(never).get(0);
        assertThat(source.problem()).isPresent();
        assertThat(source.tables()).hasSize(3);
        TableOutline table = inventory.profiled("s.single").orElseThrow();
        assertThat(table.trust().orElseThrow().suspects()).isEqualTo(2);
        assertThat(table.columns().get(1).figures().orElseThrow().histogram()).hasSize(20);
        assertThat(inventory.relations(table.table().orElseThrow(), never)).isNotEmpty();
        assertThat(inventory.outline("s.other", never).problem()).isPresent();
    }
}
