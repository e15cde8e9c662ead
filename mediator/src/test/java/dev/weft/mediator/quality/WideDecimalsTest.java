package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The engine compares full vectors of 128-bit numbers by other code than a few rows, so this takes many. */
class WideDecimalsTest {
    @Test
    void sumsCompareAsTheNumbersThatTheyAreOf(@TempDir Path root) {
        try (Lake lake = new Lake(root)) {
            lake.write(
                    "t",
                    "id,a,b",
                    5_000,
                    id -> id + "," + (id % 3 - 1) + "," + (id > 4_990 ? "" : id * id % 7 % 3 - 1));
            String rows = " FROM (SELECT min(a) AS a, min(b) AS b, sum(a) AS x, sum(b) AS y FROM lake.t GROUP BY id) s";
            for (String operator : List.of("=", "<>", "<", "<=", ">", ">=")) {
                String counts = "SELECT count(*) FILTER (WHERE $), sum(CASE WHEN $ THEN 1 ELSE 0 END), sum(($)::int),"
                        + " count(*) FILTER (WHERE ($) IS FALSE), count($)" + rows;
                for (String query : List.of(
                        counts,
                        "SELECT $, count(*)" + rows + " GROUP BY 1 ORDER BY 1",
                        "SELECT count(*)" + rows + " WHERE $",
                        "SELECT count(*)" + rows + " WHERE ($) IS NOT TRUE")) {
                    assertThat(lake.sql(query.replace("$", "x " + operator + " y")))
                            .as(operator + " in " + query)
                            .isEqualTo(lake.sql(query.replace("$", "a " + operator + " b")));
                }
            }
        }
    }
}
