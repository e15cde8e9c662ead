package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Order n is of shop 1 + n % 6, but for order 12, whose shop does not exist. */
class ViewCorrectionTest {
    @TempDir
    static Path folder;

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void write() {
        lake = new Lake(folder);
        lake.write("shops", "id,name,town", 6, n -> n + ",shop " + n + "," + (n <= 3 ? "Oslo" : "Bergen"));
        lake.write("orders", "order_id,shop,total", 12, n -> n + "," + (n == 12 ? 99 : 1 + n % 6) + "," + n * 10);
        lake.write("notes", "topic,text", 3, n -> "\"a,b=" + n + "\",text " + n);
        lake.sql("CREATE VIEW sales AS SELECT total, order_id, name, town, total * 2 AS twice"
                + " FROM lake.orders o LEFT JOIN lake.shops s ON s.id = o.shop");
        lake.sql("CREATE VIEW sums AS SELECT s.id, name, sum(total) AS total"
                + " FROM lake.shops s JOIN lake.orders o ON s.id = o.shop GROUP BY 1, 2");
        lake.sql("CREATE FUSION fused ON lake.shops BY (town)");
        lake.sql("CREATE VIEW towns AS SELECT DISTINCT town FROM lake.shops");
        lake.sql("CREATE VIEW mixed AS SELECT 's' || id AS id, name FROM lake.shops"
                + " UNION SELECT topic, text FROM lake.notes UNION SELECT 'none', 'nothing'");
        lake.sql("CREATE VIEW best AS SELECT order_id, name, CLEANLINESS(name) FROM sales"
                + " WHERE order_id IN (SELECT order_id FROM lake.orders WHERE shop < 9) ORDER BY total DESC LIMIT 2");
    }

    private static void correct(String view, String row, String column, String value) {
        lake.weft.correct(view, row, column, value, new Cancellation()).close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sales | 6 | name | SELECT name FROM sums WHERE id = 1
            sales | town=Oslo,total=10 | name | SELECT name FROM lake.shops WHERE id = 2
            sums | 3 | name | SELECT name FROM sales WHERE order_id = 8
            mixed | s4 | name | SELECT name FROM lake.shops WHERE id = 4
            mixed | a,b=2 | name | SELECT text FROM lake.notes WHERE topic = 'a,b=2'
            best | 11 | name | SELECT name FROM lake.shops WHERE id = 6
            """)
    void reachesTheSourceCellAndOtherViews(String view, String row, String column, String elsewhere) {
        int before = answers();
        correct(view, row, column, "new " + row);
        assertThat(lake.sql(elsewhere)).containsExactly(List.of("new " + row));
        assertThat(answers()).isEqualTo(before + 1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sums | 3 | total | is an aggregate, sum
            sales | 3 | twice | is computed
            sales | 12 | name | outer join found no row
            sales | town=Oslo | total | different source cells
            sales | 77 | name | no row with order_id=77
            sales | 3 | nam | Did you mean name
            towns | Oslo | town | equal cells of several rows
            fused | town=Oslo | name | chosen by a fusion
            mixed | none | name | its value is
            best | 1 | name | no row
            """)
    void refusesWithTheReason(String view, String row, String column, String reason) {
        int before = answers();
        assertThatThrownBy(() -> correct(view, row, column, "1")).hasMessageContaining(reason);
        assertThat(answers()).isEqualTo(before);
    }

    @Test
    void goesThroughAMatch() {
        lake.sql("CREATE MATCH near ON lake.orders SIMILARITY 1 - abs(a.total - b.total) / 100.0 THRESHOLD 0.9");
        correct("near.pairs", "left_id=11,right_id=12", "right_total", "121");
        assertThat(lake.number("SELECT total FROM lake.orders WHERE order_id = 12"))
                .isEqualTo(121);
    }

    @Test
    void refusesAStoredRowWhoseNameNowStandsForAnother() {
        lake.write("runners", "id,name,points", 3, n -> n + ",runner " + n + "," + (40 - n * 10));
        lake.sql("CREATE MATERIALIZED VIEW ranks AS"
                + " SELECT rank() OVER (ORDER BY points DESC) AS place, points FROM lake.runners");
        lake.sql("CREATE VIEW podium AS SELECT * FROM ranks");
        correct("lake.runners", "2", "points", "99");
        int before = answers();
        for (String view : List.of("ranks", "podium")) {
            assertThatThrownBy(() -> correct(view, "1", "points", "31")).hasMessageContaining("view refresh");
        }
        assertThat(answers()).isEqualTo(before);
        correct("ranks", "3", "points", "11");
        assertThat(lake.number("SELECT points FROM lake.runners WHERE id = 3")).isEqualTo(11);
    }

    @Test
    void goesOnCorrectingAStoredViewThatItsCorrectionsMadeStale() {
        lake.write("parts", "id,name,price", 3, n -> n + ",part " + n + "," + n * 10);
        lake.sql("CREATE MATERIALIZED VIEW prices AS SELECT id, name, price, price * 2 AS pair FROM lake.parts");
        correct("prices", "1", "price", "1.25");
        correct("prices", "1", "price", "1.5");
        correct("prices", "1", "name", "bolt");
        correct("prices", "2", "name", "nut");
        assertThat(lake.sql("SELECT name FROM lake.parts WHERE price IN (1.5, 20) ORDER BY id"))
                .containsExactly(List.of("bolt"), List.of("nut"));
    }

    @Test
    void namesARowByItsNull() {
        lake.write("pets", "name,kind", 3, n -> "pet " + n + "," + (n == 2 ? "" : "cat"));
        lake.sql("CREATE VIEW animals AS SELECT * FROM lake.pets");
        correct("animals", "kind=NULL", "kind", "dog");
        assertThat(lake.sql("SELECT name FROM lake.pets WHERE kind = 'dog'")).containsExactly(List.of("pet 2"));
    }

    private static int answers() {
        return lake.weft
                .corrections(Optional.empty(), new Cancellation())
                .toList()
                .size();
    }
}
