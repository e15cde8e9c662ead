package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Highlight;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.Lake;
import dev.weft.mediator.Result;
import dev.weft.mediator.SearchRequest;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SearchTest {
    private static final List<String> NEEDLES = List.of(
            "a lone quetzal flew by",
            "write to ada.king@example.org today",
            "part ZX-99817 is late",
            "paid 1234.50 in cash",
            "due 2031-07-04 at noon",
            "本社は東京都港区にあります",
            "Crème Brûlée",
            "😀 <b>bold</b>");

    @AutoClose
    private static Lake lake;

    @BeforeAll
    static void profile(@TempDir Path folder) {
        lake = new Lake(folder);
        lake.write(
                "shop.customers",
                "id,name,contact,age",
                60,
                n -> n + ",Person " + (char) ('A' + n % 26) + ",p" + n + "@mail.com," + (18 + n % 48));
        lake.write("shop.products", "id,name,listPrice", 40, n -> n + ",Thing " + n + "," + n * 25 + ".25");
        lake.write(
                "shop.orders",
                "id,customer_id,product_id,ordered_on",
                300,
                n -> n + "," + (1 + n % 60) + "," + (1 + n * 7 % 40) + ","
                        + LocalDate.of(2020, 1, 1).plusDays(2L * n));
        lake.write(
                "lab.readings",
                "drift,year,gapped,taken_at",
                200,
                n -> (n % 100 - 50) / 10.0 + "," + (1990 + n % 5) + "," + (n % 2 == 0 ? 5000 + n : 9000 + n)
                        + ",1985-03-04 " + (10 + n % 5) + ":" + (10 + n % 50) + ":00");
        lake.write(
                "lab.tiers",
                "harbor,harbormaster,2024_sales,remark",
                1,
                n -> "x,y,z,a long walk down to the old harbour at dusk");
        lake.write(
                "lab.notes",
                "note",
                8000,
                n -> n % 1000 == 0 ? NEEDLES.get(n / 1000 - 1) : "part ZX-" + n + " due 2031-04-07 東大 京都 example.org");
        lake.add("shop");
        lake.add("lab");
        lake.profile();
    }

    private static List<String> places(SearchRequest request) {
        return Lake.named(lake.weft.search(request)).stream()
                .map(hit -> hit.get("table") + "." + hit.get("column"))
                .toList();
    }

    private static List<String> inRange(String words, String range, String... sources) {
        return places(new SearchRequest(
                words, Optional.of(range), List.of(), new DiscoveryFilter(List.of(sources), Optional.empty()), 20));
    }

    private static List<Map<String, Object>> schema(String names, DiscoveryFilter filter) {
        return Lake.named(lake.weft.search(new SearchRequest("", Optional.empty(), List.of(names), filter, 1)));
    }

    /** The highlighted texts of each row. */
    private static List<String> marked(String words) {
        List<String> rows = new ArrayList<>();
        try (Result result = lake.weft.search(words, 10)) {
            List<String> fields =
                    result.fields().stream().map(field -> field.name()).toList();
            while (result.next()) {
                List<String> texts = new ArrayList<>();
                for (Highlight at : result.highlights()) {
                    texts.add(String.valueOf(result.get(fields.indexOf(at.field())))
                            .substring(at.start(), at.end()));
                }
                rows.add(String.join("|", texts));
            }
        }
        return rows;
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            quetzal;              quetzal
            quetz;                quetzal
            qeutzal;              quetzal
            ada.king@example.org; ada.king@example.org
            zx-99817;             ZX-99817
            ZX99817;              ZX-99817
            1,234.5;              1234.50
            2031-07-04;           2031-07-04
            東京都;               東京都
            creme brulee;         Crème Brûlée
            brulee;               Brûlée
            😀;                   😀
            1985-03-04T11:11:00Z; 1985-03-04|11:11:00
            -4.90;                4.9
            slaes_2024;           2024|sales
            list price;           listPrice
            custmer nam;          name|customers
            """)
    void findsAndHighlightsWhatOccursOnce(String words, String highlighted) {
        assertThat(marked(words)).first().isEqualTo(highlighted);
    }

    @Test
    void anExactMatchComesBeforeAPrefixAndThatBeforeAMisspelling() {
        assertThat(lake.search("harbor"))
                .containsExactly("lab.tiers.harbor", "lab.tiers.harbormaster", "lab.tiers.remark");
        assertThat(lake.search("harbour")).containsExactly("lab.tiers.remark", "lab.tiers.harbor");
    }

    @Test
    void aNumberOrCodeIsNotTakenForAnother() {
        Stream.of("99818", "9981", "-1234.5", "p17s", "ZX-99818", "2031-04-04", "bob.king@example.org", "京東")
                .forEach(words -> assertThat(lake.search(words)).as(words).isEmpty());
        assertThat(marked("p17@mai")).containsExactly("p17@mail.com");
    }

    @Test
    void anyTextIsASearchWhoseHighlightsLieInItsRows() {
        List<String> bits = List.of(
                " ",
                "AND",
                "name:",
                "\"",
                "*",
                "~2",
                "^",
                "(",
                "]",
                "\\",
                "/",
                "-",
                "_",
                "'s",
                "'",
                ".",
                ",",
                "@",
                "0",
                "12",
                "٣",
                "\0",
                "\uD83D",
                "\uDE00",
                "\u0301",
                "\u200D",
                "\u202E",
                "ﷺ",
                "İ",
                "ß",
                "ǅ",
                "東",
                "ﾞ",
                "𝐀",
                "part",
                "Thing",
                "quetz",
                "x".repeat(40_000),
                "ab ".repeat(5_000),
                "a1".repeat(3_000));
        Random random = new Random(5);
        for (int round = 0; round < 300; round++) {
            String text = random.ints(1 + random.nextInt(7), 0, bits.size())
                    .mapToObj(bits::get)
                    .collect(Collectors.joining());
            assertThat(marked(text)).as("round " + round).doesNotContain("");
            assertThat(marked("quetzal " + text)).as("round " + round).isNotEmpty();
            assertThat(schema("age," + text, DiscoveryFilter.NONE))
                    .as("round " + round)
                    .isNotEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            18..65;                                   shop.customers.age
            -5..5;                                    lab.readings.drift
            ..-0.5;                                   lab.readings.drift
            25.25..1,000.25;                          shop.products.listPrice
            9e3..;                                    lab.readings.gapped
            2020..2021;                               shop.orders.ordered_on
            2020-02..2020-02;                         shop.orders.ordered_on
            2021-08-23..;                             shop.orders.ordered_on
            1990..1994;                               lab.readings.year
            1991-01-01..1992-06-30;                   lab.readings.year
            1985-03-04..1985-03-04;                   lab.readings.taken_at
            1985-03-04T12:00+02:00..1985-03-04 10:30; lab.readings.taken_at
            """)
    void aRangeFindsTheColumnThatFitsItBest(String range, String column) {
        assertThat(inRange("", range)).first().isEqualTo(column);
    }

    @Test
    void aRangeFindsNothingInAGapOrBetweenIntegers() {
        assertThat(inRange("", "6000..8000")).isEmpty();
        assertThat(inRange("", "20.2..20.8")).isEmpty();
        assertThat(inRange("", "2021-08-24..")).isEmpty();
    }

    @Test
    void wordsRangesAndFiltersCombine() {
        assertThat(inRange("price", "0..100")).containsExactly("shop.products.listPrice");
        assertThat(inRange("price", "..0")).isEmpty();
        assertThat(inRange("readings", "0..100")).containsExactly("lab.readings.drift");
        assertThat(inRange("", "0..100", "LAB")).containsExactly("lab.readings.drift");
        assertThat(places(SearchRequest.of("customers", new DiscoveryFilter(List.of("shop"), Optional.of("email")), 5)))
                .containsExactly("shop.customers.contact");
        assertThat(places(SearchRequest.of("quetzal", new DiscoveryFilter(List.of("shop"), Optional.empty()), 5)))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            5;                 write it as LO..HI
            1..2..3;           write it as LO..HI
            0...5;             write it as LO..HI
            ..;                at least one end
            9..1;              as in 1..9
            a..z;              a is neither a number
            1,5..2;            1,5 is neither a number
            NaN..;             NaN is neither a number
            1..1e999;          too large
            5..2020-01-01;     both ends must be
            2021-02-30..;      no such date
            """)
    void aRangeThatMakesNoSenseSaysWhy(String range, String message) {
        assertThatThrownBy(() -> inRange("", range)).hasMessageContaining(message);
    }

    @Test
    void oneTableCoversASchemaByNamesAndTypes() {
        assertThat(schema("custmer name, email, Age", DiscoveryFilter.NONE))
                .extracting(row ->
                        row.get("wanted") + "=" + row.get("table") + "." + row.get("column") + row.get("missing"))
                .containsExactly(
                        "custmer name=shop.customers.name[]",
                        "email=shop.customers.contact[]",
                        "Age=shop.customers.age[]");
    }

    @Test
    void onlyAWordThatGoesWithoutSayingMayBeLacking() {
        assertThat(schema("order date,supplier name", DiscoveryFilter.NONE))
                .extracting(row -> row.get("column") + "" + row.get("missing"))
                .containsExactly("ordered_on[supplier name]");
    }

    @Test
    void aGroupNamesItsBridgeWhatIsMissingAndTheCallThatJoinsIt() {
        List<Map<String, Object>> rows = schema("customer name,product name,drift", DiscoveryFilter.NONE);
        assertThat(rows)
                .extracting(
                        row -> row.get("group") + " " + row.get("table") + "." + row.get("column") + row.get("missing"))
                .containsExactly(
                        "1 shop.customers.name[drift]", "1 shop.products.name[drift]", "1 shop.orders.null[drift]");
        List<String> call = List.of(String.valueOf(rows.get(0).get("paths")).split(" ", -1));
        assertThat(call).startsWith("weft", "paths");
        assertThat(lake.weft
                        .paths(call.subList(2, call.size()), 1, new Cancellation())
                        .toList())
                .hasSize(1);
        assertThat(schema("customer name,product name,drift", new DiscoveryFilter(List.of("lab"), Optional.empty())))
                .extracting(row -> row.get("column"))
                .containsExactly("drift");
    }

    @Test
    void aNumberIsFoundHoweverItIsSpelt(@TempDir Path root) {
        try (Lake shop = new Lake(root)) {
            List<String> prices = List.of("1200.50", "77.25", "-31.00", "4000.00");
            shop.write("shop.items", "stock,price", 4, row -> 9000 + row + "," + prices.get(row - 1));
            shop.add("shop");
            shop.profile();
            for (String typed : List.of("1200.5", "1,200.50", "77.25", "77.250", "-31", "4000", "4,000")) {
                assertThat(shop.search(typed)).as(typed).containsExactly("shop.items.price");
            }
            for (String typed : List.of("9003", "9,003", "9003.0", "stock 9003")) {
                assertThat(shop.search(typed)).as(typed).containsExactly("shop.items.stock");
            }
        }
    }
}
