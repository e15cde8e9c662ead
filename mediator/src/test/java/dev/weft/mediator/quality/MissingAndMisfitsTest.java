package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;

class MissingAndMisfitsTest extends FreshLake {

    @Test
    void cleaningLetsAColumnWithMisfitsBeSummed() {
        List<String> misfits = List.of("1O", "$12", "many", "unknown");
        lake.write(
                "lines",
                "id,qty,day",
                200,
                id -> id + "," + (id <= 4 ? misfits.get(id - 1) : 10 + id % 4) + ","
                        + (id == 9 ? "soon" : "2024-01-" + (10 + id % 19)));
        assertThatThrownBy(() -> lake.sql("SELECT sum(qty) FROM lake.lines")).hasMessageContaining("WITH CLEANING");

        assertThat(lake.number("SELECT sum(qty) FROM lake.lines WITH CLEANING")).isEqualTo(10 + 12 + 49 * 46);
        assertThat(lake.number("SELECT count(*) FROM lake.lines WHERE day > DATE '2000-01-01' WITH CLEANING"))
                .isEqualTo(199);
        assertThat(lake.number("SELECT CLEANLINESS(qty) FROM lake.lines WHERE id = 3 WITH CLEANING"))
                .isLessThan(0.1);
        assertThat(lake.sql("SELECT qty FROM lake.lines WHERE id = 3 WITH CLEANING CONFIDENCE 1"))
                .containsExactly(List.of("many"));
    }

    @Test
    void aRawQueryNamesTheRowOfACorrectedMisfit() {
        lake.write("lines", "id,qty", 50, id -> id + "," + (id == 7 ? "many" : id));
        lake.weft.correct("lake.lines", "7", "qty", "7", new Cancellation()).close();

        assertThatThrownBy(() -> lake.sql("SELECT sum(qty) FROM lake.lines", SqlOptions.DEFAULT.withRaw(true)))
                .hasMessageContaining("in row 7 holds 'many'");
    }

    @Test
    void aListOfSpellingsReplacesTheUsualOnes() throws IOException {
        lake.write(
                "lines",
                "id,qty,note",
                100,
                id -> id + "," + (id == 1 ? "0" : 1 + id % 9 + ".5") + ","
                        + (id == 2 ? "unknown" : id == 3 ? "ask" : id % 2 == 0 ? "fragile" : "heavy"));
        assertThat(lake.suspects("lines")).containsExactly("2 note=unknown");

        Files.writeString(lake.root.resolve("weft.yaml"), """
                sources:
                  lake:
                    location: lake
                    tables:
                      lines:
                        missing: {qty: [0], NOTE: [Ask]}
                """);

        assertThat(lake.suspects("lines")).containsExactlyInAnyOrder("1 qty=0", "3 note=ask");
    }

    @Test
    void moreThanAFewGapsAreSuspectOnlyInADamagedTable() {
        lake.write("sound", "id,size,day", 100, id -> id + "," + id % 30 + "," + (id % 20 == 0 ? "" : 7 * id));
        lake.write(
                "damaged",
                "id,size,day",
                100,
                id -> id + "," + (id < 4 ? "x" : id % 30) + "," + (id % 20 == 0 ? "" : 7 * id));

        assertThat(lake.suspects("sound")).isEmpty();
        assertThat(lake.suspects("damaged")).hasSize(3 + 5).contains("20 day=null");
    }

    @Test
    void aPlaceholderInAJoinKeyLosesItsRow() {
        lake.write("customers", "customer_id,name", 50, id -> id + ",N" + id);
        lake.write("orders", "order_id,customer_id", 200, id -> id + "," + (id == 5 ? 999 : 1 + id % 50));

        try (Result result = lake.weft.quality(
                "SELECT name FROM lake.orders JOIN lake.customers USING (customer_id)",
                SqlOptions.DEFAULT,
                new Cancellation())) {
            assertThat(result.rowsLost()).hasValue(1);
        }
    }
}
