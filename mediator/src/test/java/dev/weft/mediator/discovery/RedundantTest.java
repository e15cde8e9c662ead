package dev.weft.mediator.discovery;

import static dev.weft.mediator.discovery.SimilarityTest.person;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.FileFormat;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Result;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RedundantTest extends FreshLake {
    private static final String PEOPLE = "id,email,city,joined";

    @BeforeEach
    void writePeople() {
        lake.write("f.a", PEOPLE, 60, SimilarityTest::person);
        lake.add("f");
    }

    @Test
    void orderNamesAndFormatHideNoCopy() {
        save("SELECT joined AS w, city AS x, email AS y, id AS z FROM f.a ORDER BY id DESC", "b.json", FileFormat.JSON);
        save(
                "SELECT id::numeric(9,2) AS id, email, city, joined::timestamp AS joined FROM f.a",
                "c.parquet",
                FileFormat.PARQUET);
        save("SELECT * FROM f.a", "d.xlsx", FileFormat.XLSX);
        assertThat(groups()).containsExactly("copy f.a [f.b, f.c, f.d]");
    }

    @Test
    void equalColumnsAreNoCopyUnlessTheRowsAgree() {
        lake.write(
                "f.shuffled",
                PEOPLE,
                60,
                i -> (61 - i) + person(i).substring(person(i).indexOf(',')));
        lake.write("f.capitals", PEOPLE, 60, i -> person(i).replace("town", "TOWN"));
        lake.write("f.doubled", PEOPLE, 20, i -> person(i / 2 + 1));
        assertThat(groups()).containsExactly("complement f.a [f.capitals, f.doubled, f.shuffled]");
        assertThat(lake.weft.links(Optional.empty(), Optional.of("subsumes")).toList())
                .isEmpty();
    }

    @Test
    void columnsWithTheSameValuesArePairedByTheirRows() {
        lake.write("f.flags", "code,p,q,r", 48, i -> "k" + i + "," + i % 2 + "," + i / 2 % 2 + "," + i / 4 % 2);
        lake.write("f.marks", "x,y,z,label", 48, i -> i / 4 % 2 + "," + i % 2 + "," + i / 2 % 2 + ",k" + i);
        assertThat(groups()).containsExactly("copy f.flags [f.marks]");
    }

    @Test
    void findsSubsetsOfRowsAndOfColumns() {
        lake.write("f.first", PEOPLE, 30, SimilarityTest::person);
        lake.write("f.second", PEOPLE, 30, i -> person(i + 30));
        lake.write("f.towns", "town,mail", 10, i -> "town" + i % 7 + ",p" + i + "@example.com");
        lake.write("f.counter", "n", 10, String::valueOf);
        lake.write("f.empty", PEOPLE, 0, SimilarityTest::person);
        assertThat(groups())
                .containsExactly("subset f.a [f.first, f.second, f.towns]", "complement f.first [f.second]");
    }

    @Test
    void findsAFewRowsOfALargeTable() {
        lake.write("f.a", PEOPLE, 20_000, SimilarityTest::person);
        lake.write("f.few", "n,mail,town,since", 12, i -> person(i * 1000));
        assertThat(groups()).containsExactly("subset f.a [f.few]");
    }

    @Test
    void monthlyFilesAreOneGroup() {
        for (int month = 1; month <= 30; month++) {
            int own = month;
            lake.write("f.sales" + (100 + month), "month,item,sold", 5, i -> own + ",item" + i + "," + i * own);
        }
        lake.profile();
        assertThat(redundant().toList()).singleElement().satisfies(group -> {
            assertThat((List<?>) group.get(4)).hasSize(29);
            assertThat(group.get(3)).asString().contains("30 tables", "its own range of month");
        });
        assertThat(lake.weft
                        .links(Optional.empty(), Optional.of("similar-structure"))
                        .toList())
                .hasSize(29);
    }

    @Test
    void aNearCopyIsNeitherACopyNorAComplement() {
        lake.write("f.b", PEOPLE, 60, i -> i == 7 ? person(i).replace("town", "city") : person(i));
        assertThat(groups()).containsExactly("overlap f.a [f.b]");
    }

    @Test
    void aTableThatChangedSinceTheProfileIsComparedAgain() {
        lake.write("f.b", PEOPLE, 60, SimilarityTest::person);
        lake.write("f.c", PEOPLE, 60, SimilarityTest::person);
        lake.profile();
        lake.write("f.b", PEOPLE, 60, i -> person(61 - i));
        lake.write("f.c", PEOPLE, 61, SimilarityTest::person);

        Result result = redundant();
        assertThat(result.notes()).singleElement().asString().contains("f.c and f.a have come to differ");
        assertThat(result.toList())
                .singleElement()
                .satisfies(group -> assertThat(group.get(4)).isEqualTo(List.of("f.b")));

        Cancellation late = new Cancellation();
        WeftException timeout = new WeftException(ErrorCode.TIMEOUT, "Out of time.");
        late.cancel(timeout);
        assertThatThrownBy(() -> lake.weft.redundant(Optional.empty(), DiscoveryFilter.NONE, 100, late))
                .as("A timeout does not pass for tables that cannot be compared")
                .hasMessage(timeout.getMessage());
    }

    private void save(String query, String file, FileFormat format) {
        lake.weft.export(
                lake.weft.sql(query, new Cancellation()),
                folder.resolve("f").resolve(file),
                format,
                new Cancellation());
    }

    private Result redundant() {
        return lake.weft.redundant(Optional.empty(), DiscoveryFilter.NONE, 100, new Cancellation());
    }

    private List<String> groups() {
        lake.profile();
        return redundant().toList().stream()
                .map(group -> group.get(0) + " " + group.get(1) + " " + group.get(4))
                .toList();
    }
}
