package dev.weft.mediator.quality;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Lake;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs each example in the manual's table of constraints, on rows of which it should catch just the listed ones. */
class ConstraintsTest {
    private static final List<String> EARMARKS = List.of(
            "97201,,OR,OR1,10,1,Ann,,US,2024-01-01",
            "97201,,OR,OR2,20,2,,Acme,US,2024-01-02",
            "97201,,WA,OR2,1005,some,?,Apex,US,2024-01-03",
            "9720x,,XX,XX4,30,,,Zeta,,2024-01-04",
            ",,OR,OR1,,5,Ann,,DE,2024-12-31",
            ",box 7,OR,OR2,40,6,,Acme,US,",
            "98101,,WA,OR1,50,7,,Other,DE,");
    private static final String EXAMPLES = """
            CHECK (zip IS NOT NULL)                                  | 5 6
            CHECK (TRY_CAST(qty AS int) IS NOT NULL OR qty IS NULL)  | 3
            CHECK (zip ~ '^[0-9]{5}$')                               | 4
            CHECK (amount BETWEEN 0 AND 1000)                        | 3
            CHECK (state IN (SELECT state FROM lake.places))         | 4
            CHECK (sponsor NOT IN ('?', 'unk.'))                     | 3
            CHECK (amount % 10 = 0)                                  | 3
            CHECK (FALSE) REPAIR SET amount = amount * 1000          | 1 2 3 4 5 6 7
            CHECK (coalesce(zip, po_box) IS NOT NULL)                | 5
            CHECK (left(code, 2) = state)                            | 3 7
            CHECK (num_nonnulls(sponsor, recipient) = 1)             | 3
            CHECK ((zip, state) IN (SELECT zip, state FROM lake.places)) | 3 4
            CHECK (country IS NOT NULL) WHERE recipient <> ''        | 4
            UNIQUE (code)                                            | 1 2 3 5 6 7
            DISTRIBUTION (day) UNIFORM WITHIN 0.2                    | 1 2 3 4 5
            AGGREGATE sum(amount) = 1000 WITHIN 50                   | 1 2 3 4 6 7
            DEPENDS (zip) -> (state)                                 | 3
            UNIQUE (code, sponsor)                                   | 1 5
            DEPENDS (code) -> (recipient) WHERE country = 'US'       | 3
            """;

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void open(@TempDir Path root) {
        lake = new Lake(root);
        lake.write(
                "earmarks",
                "id,zip,po_box,state,code,amount,qty,sponsor,recipient,country,day",
                EARMARKS.size(),
                at -> at + "," + EARMARKS.get(at - 1));
        List<String> places = List.of("97201,OR", "98101,WA", "V6B,BC");
        lake.write("places", "zip,state", places.size(), at -> places.get(at - 1));
    }

    static Stream<Arguments> examples() {
        return EXAMPLES.lines()
                .map(line -> Arguments.of(
                        StringUtils.substringBefore(line, "|").strip(),
                        StringUtils.substringAfter(line, "|").strip()));
    }

    @ParameterizedTest
    @MethodSource("examples")
    void catchesItsRows(String constraint, String rows) {
        lake.sql("CREATE OR REPLACE RULE example ON lake.earmarks " + constraint);
        assertThat(lake.sql("SELECT string_agg(DISTINCT \"row\", ' ' ORDER BY \"row\") FROM example"))
                .containsExactly(List.of(rows));
    }
}
