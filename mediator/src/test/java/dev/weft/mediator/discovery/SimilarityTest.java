package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Lake;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SimilarityTest extends FreshLake {

    @Test
    void findsASmallColumnInsideALargeOne() {
        lake.write("f.parts", "serial,number", 30_000, i -> "part-" + i + "," + i);
        lake.write("f.recalled", "item,counter", 20, i -> "PART-" + i * 1000 + "," + i * 997);
        lake.write("f.lookalike", "thing", 20, i -> (i <= 5 ? "part-" : "piece-") + i);
        profile("f");

        assertThat(similar("f.recalled.item")).singleElement().satisfies(row -> {
            assertThat(row).containsEntry("table", "f.parts").containsEntry("column", "serial");
            assertThat(row.get("why")).asString().contains("all 20 values", "30,000");
        });
        assertThat(names(similar("f.recalled.counter"))).containsExactly("f.parts.number");
        assertThat(names(similar("f.parts.serial"))).containsExactly("f.recalled.item");
    }

    @Test
    void findsValuesOfSeveralWordsInAColumnOfWhichTheIndexHasOnlyWords() {
        lake.write("f.people", "name", 260_000, i -> "a" + i % 510 + " b" + i / 510);
        lake.write("f.guests", "guest", 20, i -> "A" + i + " b" + i);
        lake.write("f.strangers", "stranger", 20, i -> "b" + i + " a" + i);
        profile("f");

        assertThat(names(similar("f.people.name"))).containsExactly("f.guests.guest");
    }

    @Test
    void eachMemberOfAGroupHasItsLinksAndKnowsItsSize() {
        for (int table = 0; table < 25; table++) {
            int own = table;
            lake.write(
                    "f.t" + table,
                    "id,status,year,own" + "x".repeat(table),
                    12,
                    i -> i + ",s" + i % 4 + "," + (2020 + i % 3) + ",v" + own + "_" + i);
        }
        lake.write("g.states", "state", 5, i -> "s" + (i - 1));
        lake.add("f");
        profile("g");

        assertThat(links(Optional.empty(), "similar-structure")).isEmpty();
        assertThat(links(Optional.empty(), "similar-values")).hasSize(3 * 24 + 1);
        assertThat(links(Optional.of("f.t7.status"), "similar-values"))
                .hasSize(20)
                .allSatisfy(link -> assertThat(link).contains("f.t7, [status]", "a group of 25 columns"));
        assertThat(names(similar("f.t7.status", new DiscoveryFilter(List.of("g"), Optional.empty()))))
                .containsExactly("g.states.state");
        assertThat(similar("g.states.state")).hasSize(25);
        assertThat(similar("f.t7")).isEmpty();
    }

    @Test
    void ranksTablesByRowsThenStructureThenValues() {
        String header = "id,email,city,joined";
        lake.write("f.people", header, 60, SimilarityTest::person);
        lake.write("f.backup", header, 60, SimilarityTest::person);
        lake.write("f.renamed", "no,mail,town,since,fee", 60, i -> person(i + 5) + "," + i);
        lake.write("f.mails", "address,opened", 90, i -> "p" + (i % 60 + 1) + "@example.com," + i % 2);
        lake.write("f.unrelated", "id,colour", 60, i -> i + ",c" + i);
        profile("f");

        assertThat(similar("f.people"))
                .extracting(row -> row.get("table"))
                .containsExactly("f.backup", "f.renamed", "f.mails");
        assertThat(names(similar("f.people.email", new DiscoveryFilter(List.of(), Optional.of("date")))))
                .isEmpty();
    }

    @Test
    void namesAreAlikeWhateverTheirSpelling() {
        lake.write("f.a", "CustomerID,order_id", 3, i -> "a" + i + ",b" + i);
        lake.write("f.b", "customer_id,user_id", 3, i -> "c" + i + ",d" + i);
        lake.write("f.c", "cust_id,order_date", 3, i -> "e" + i + ",f" + i);
        profile("f");

        assertThat(names(similar("f.b.customer_id"))).containsExactly("f.a.CustomerID", "f.c.cust_id");
        assertThat(similar("f.a.order_id")).isEmpty();
    }

    @Test
    void anIncrementalRunGivesTheLinksOfAFullOne() throws IOException {
        String header = "id,email,city,joined";
        for (String table : List.of("e.a", "f.b", "f.c", "f.d")) {
            lake.write(table, header, 40, SimilarityTest::person);
        }
        lake.write("f.part", header, 15, SimilarityTest::person);
        lake.add("e");
        profile("f");

        lake.weft.remove("e");
        assertIncrementalIsFull();
        lake.write("f.b", header, 70, SimilarityTest::person);
        assertIncrementalIsFull();
        Files.delete(lake.file("f.c"));
        assertIncrementalIsFull();
    }

    @Test
    void theSettingsTakeEffectAtTheNextProfile() throws IOException {
        for (int table = 0; table < 5; table++) {
            int shift = table;
            lake.write("f.t" + table, "c" + table, 20, i -> "v" + (i + shift));
        }
        profile("f");
        assertThat(links(Optional.of("f.t0"), "similar-values")).hasSize(4);

        Path settings = folder.resolve("weft.yaml");
        String sources = Files.readString(settings);
        Files.writeString(settings, "\nsettings:\n  similarity_threshold: 85%\n", StandardOpenOption.APPEND);
        lake.profile();
        assertThat(links(Optional.of("f.t0"), "similar-values")).hasSize(2);

        Files.writeString(settings, sources + "\nsettings:\n  similarity_links: 1\n");
        lake.profile();
        assertThat(links(Optional.empty(), "similar-values")).hasSize(4);

        Files.writeString(settings, sources + "\nsettings:\n  similarity_links: many\n");
        assertThatThrownBy(lake::profile).hasMessageContaining("similarity_links must be a whole number");
    }

    static String person(int i) {
        return i + ",p" + i + "@example.com,town" + i % 7 + ",2020-01-" + (10 + i % 19);
    }

    private void assertIncrementalIsFull() {
        lake.profile();
        List<String> incremental = similarityLinks();
        lake.weft.profile(List.of(), true, Progress.NONE, new Cancellation());
        assertThat(incremental)
                .anyMatch(link -> link.contains("subsumes"))
                .containsExactlyInAnyOrderElementsOf(similarityLinks());
    }

    private List<String> similarityLinks() {
        return List.of("subsumes", "similar-structure", "similar-values", "similar-name").stream()
                .flatMap(kind -> links(Optional.empty(), kind).stream())
                .toList();
    }

    private void profile(String source) {
        lake.add(source);
        lake.profile();
    }

    private List<String> links(Optional<String> subject, String kind) {
        return lake.weft.links(subject, Optional.of(kind)).toList().stream()
                .map(Object::toString)
                .toList();
    }

    private List<Map<String, Object>> similar(String subject) {
        return similar(subject, DiscoveryFilter.NONE);
    }

    private List<Map<String, Object>> similar(String subject, DiscoveryFilter filter) {
        return Lake.named(lake.weft.similar(subject, filter, 100, new Cancellation()));
    }

    private static List<String> names(List<Map<String, Object>> rows) {
        return rows.stream()
                .map(row -> row.get("table") + "." + row.get("column"))
                .toList();
    }
}
