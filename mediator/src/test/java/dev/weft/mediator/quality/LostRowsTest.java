package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SqlOptions;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class LostRowsTest extends FreshLake {
    /** Rows 6 and 100 are misspelt. The second shares its number with row 98, whose town wins. */
    @Test
    void aMisspellingLosesItsRowThroughAMapOrFusionUnlessAnotherRowMakesUpForIt() {
        lake.write(
                "t",
                "id,no,town",
                200,
                i -> i + "," + (i == 100 ? 98 : i) + ","
                        + (i == 6 ? "Bergne" : i == 100 ? "Bregen" : i % 2 == 0 ? "Bergen" : "Stavanger"));
        lake.sql("CREATE FUSION one ON lake.t BY (no) RESOLVE town USING MIN");
        lake.sql("CREATE MAP m FROM lake.t p INTO u (p.no, p.town KEEP MIN, p.id AS ids KEEP ALL) IDENTIFIED BY (no)");
        lake.sql("CREATE VIEW v AS SELECT a.town FROM one a JOIN m.u b ON a.no = b.no");

        assertThat(lostFrom("lake.t")).hasValue(2);
        for (String table : List.of("one", "m.u", "v")) {
            assertThat(lostFrom(table)).as(table).hasValue(1);
        }
    }

    private OptionalLong lostFrom(String table) {
        String query = "SELECT count(*) FROM " + table + " WHERE town = 'Bergen'";
        try (Result result = lake.weft.quality(query, SqlOptions.DEFAULT, new Cancellation())) {
            return result.rowsLost();
        }
    }
}
