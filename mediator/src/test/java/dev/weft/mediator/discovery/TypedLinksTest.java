package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Lake;
import dev.weft.mediator.SearchRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.assertj.core.api.InstanceOfAssertFactories;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Semantic types from {@code profile} on: descriptions, suspect cells, search, links and paths. */
class TypedLinksTest extends FreshLake {
    private static final int BLOCKS = 700;
    private static final int CLICKS = 3000;

    /** A click's block, where those past the last block are in none. */
    private static int blockOf(int click) {
        return 1 + click * 37 % (BLOCKS + 70);
    }

    private static String network(int block) {
        return "23." + block / 256 + "." + block % 256 + ".";
    }

    private static int zipOf(int block) {
        return 501 + block % 600 * 131;
    }

    @ParameterizedTest
    @ValueSource(strings = {"network", "ip_start,ip_end", "ip_to,ip_from"})
    void findsTheIncomeBehindAnAddress(String columns) {
        lake.write(
                "web.clicks",
                "client,page",
                CLICKS,
                at -> at % 50 == 0 ? "%%GET /admin" + at + ",x" : network(blockOf(at)) + at % 256 + ",/p" + at % 9);
        lake.write("geo.blocks", columns + ",zip", BLOCKS, at -> {
            long first = (23L << 24) + 256L * at;
            String block = switch (columns) {
                case "network" -> network(at) + "0/24";
                case "ip_start,ip_end" -> network(at) + "0," + network(at) + "255";
                default -> (first + 255) + "," + first;
            };
            return block + "," + (at % 5 == 0 ? String.format(Locale.ROOT, "%05d-1234", zipOf(at)) : zipOf(at));
        });
        lake.write(
                "gov.census",
                "zcta,income",
                600,
                at -> String.format(Locale.ROOT, "%05d,%d", zipOf(at), 2 * zipOf(at)));
        List.of("web", "geo", "gov").forEach(lake::add);
        lake.profile();

        List<String> expected = IntStream.rangeClosed(1, CLICKS)
                .filter(at -> at % 50 != 0 && blockOf(at) <= BLOCKS)
                .mapToObj(at -> network(blockOf(at)) + at % 256 + " " + 2 * zipOf(blockOf(at)))
                .sorted()
                .toList();
        Map<String, Object> path =
                lake.paths("web.clicks.client", "gov.census.income").get(0);
        assertThat(lake.namedRows(path.get("sql")).stream()
                        .map(row -> row.get("client") + " " + row.get("income"))
                        .sorted()
                        .toList())
                .isEqualTo(expected);
        assertThat(path)
                .containsEntry("rows", (long) expected.size())
                .containsEntry("rows_lost", (long) CLICKS - expected.size());
        assertThat(links()).contains("member-of web.clicks[client] geo.blocks", "same geo.blocks[zip] gov.census");
        assertThat(errors("geo.blocks")).noneMatch(error -> error.contains("-1234"));
        assertThat(errors("web.clicks"))
                .filteredOn(error -> error.contains(", client, "))
                .hasSize(CLICKS / 50)
                .allMatch(error -> error.contains("not a valid ipv4"));
        assertThat(lake.namedRows(path.get("sql")
                                .toString()
                                .replaceFirst("SELECT .*? FROM", "SELECT min(CLEANLINESS(income)) AS least FROM"))
                        .get(0)
                        .get("least"))
                .asInstanceOf(InstanceOfAssertFactories.DOUBLE)
                .isStrictlyBetween(0.9, 1.0);

        lake.write("gov.other", "a", 3, at -> "x" + at);
        List<String> before = links();
        lake.profile();
        assertThat(links()).isEqualTo(before);
    }

    @Test
    void sendersAndReceiversAreNoBlocks() {
        lake.write("net.flows", "src,dst", 200, at -> "10.0.0." + at + ",192.168.0." + at);
        lake.write("net.visits", "ip", 200, at -> "23.0.0." + at);
        lake.add("net");
        lake.profile();
        assertThat(links()).isEmpty();
    }

    @Test
    void joinsCopiesOnTheirIdentifierUnlessTheyAreRenumbered() {
        for (String table : List.of("a.customers", "b.clients", "c.buyers")) {
            lake.write(
                    table,
                    "id,name,address,phone",
                    200,
                    at -> at + ",Person " + at * 7 + "," + at + " High St,"
                            + (table.startsWith("c") ? "212-555-" : "(212) 555-") + (1000 + at));
            lake.add(table.substring(0, 1));
        }
        lake.profile();
        assertThat(lake.foreignKeys()).isNotEmpty().allMatch(key -> key.matches(".*\\[id] .*\\[id]"));
        assertThat(links()).noneMatch(link -> link.startsWith("same"));
        assertThat(lake.paths("a.customers.name", "c.buyers.phone").get(0).get("sql"))
                .asString()
                .contains(".id = ");

        lake.write("c.buyers", "id,address", 200, at -> (201 - at) + "," + at + " High St");
        lake.profile();
        assertThat(lake.foreignKeys())
                .filteredOn(key -> key.contains("buyers"))
                .isNotEmpty()
                .allMatch(key -> key.contains("[address]"));
    }

    @Test
    void followsTheUsersTypesAndThreshold() throws IOException {
        lake.write(
                "shop.items",
                "article,fit,rebate_pct,contact",
                100,
                at -> (at == 9 ? "SKU-X" : "SKU-" + (1000 + at)) + ","
                        + List.of("s", "M", "L").get(at % 3) + "," + at % 40 + ","
                        + (at % 10 == 0 ? "ask" : "p" + at + "@example.com"));
        lake.add("shop");
        lake.profile();
        assertThat(types()).containsExactly("text", "category", "number", "text");
        assertThat(lake.weft.search(ofType("", "email")).toList()).isEmpty();

        configure("""
                types:
                  sku: {pattern: 'SKU-\\d{4}', alphabet: 'A-Z0-9-', length: 8}
                  size: {list: [S, M, L]}
                  percent: {range: 0..100, names: [pct]}
                settings: {type_threshold: 90%}
                """);
        assertThat(lake.profile()).startsWith("Profiled 1 table.");
        assertThat(lake.profile()).contains("1 was unchanged");
        assertThat(types()).containsExactly("sku", "size", "percent", "email");
        assertThat(errors("shop.items"))
                .hasSize(11)
                .anyMatch(error -> error.contains("SKU-X") && error.contains("not a valid sku"));
        assertThat(
                        lake.namedRows(
                                "SELECT 1 FROM shop.items WHERE SAME(fit, 'S') AND MEMBER_OF(article, 'SKU-1001', 'SKU-1012') AND MEMBER_OF(rebate_pct, '0', 6)"))
                .hasSize(2);
        assertThat(lake.weft.search(ofType("", "EMAIL")).toList())
                .singleElement()
                .satisfies(hit -> assertThat(hit.get(1)).isEqualTo("contact"));
        assertThat(lake.weft.search(ofType("1005", "sku")).toList()).hasSize(1);
        assertThat(lake.weft.search(ofType("1005", "email")).toList()).isEmpty();
        assertThatThrownBy(() -> lake.weft.search(ofType("", "skew"))).hasMessageContaining("The types are sku");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            t: {pattern: '(a'}                            | The pattern is wrong
            t: {pattern: '(a)\\1'}                        | back references
            t: {pattern: '((a{900}){900}){900}'}          | too large
            t: {pattern: [A-Z]}                           | single quotes
            t: {pattern: a, list: [a]}                    | exactly one of
            t: {range: 9..1}                              | lower end
            t: {range: [a, b]}                            | are numbers
            t: {list: []}                                 | empty
            t: {list: [abc], length: 1..2}                | rules out its own value
            t: {pattern: a, alphabet: z-a}                | runs backwards
            t: {patern: a}                                | Unknown entry patern
            E-Mail: {pattern: a}                          | already
            """)
    void namesTheMistakeInAType(String type, String message) throws IOException {
        lake.write("shop.items", "a", 1, at -> "x");
        lake.add("shop");
        configure("types:\n  " + type + "\n");
        assertThatThrownBy(lake::profile)
                .hasMessageContaining("weft.yaml, line ")
                .hasMessageContaining(message);
    }

    private void configure(String yaml) throws IOException {
        Files.writeString(folder.resolve("weft.yaml"), yaml, StandardOpenOption.APPEND);
    }

    private List<Object> types() {
        return Lake.named(lake.weft.describe("shop.items", new Cancellation())).stream()
                .map(row -> row.get("semantic_type"))
                .toList();
    }

    private List<String> errors(String table) {
        return lake.weft.errors(table, 1000, new Cancellation()).toList().stream()
                .map(Object::toString)
                .toList();
    }

    private List<String> links() {
        return lake.weft.links(Optional.empty(), Optional.empty()).toList().stream()
                .map(link -> link.get(0) + " " + link.get(1) + link.get(2) + " " + link.get(3))
                .toList();
    }

    private static SearchRequest ofType(String words, String type) {
        return SearchRequest.of(words, new DiscoveryFilter(List.of(), Optional.of(type)), 5);
    }
}
