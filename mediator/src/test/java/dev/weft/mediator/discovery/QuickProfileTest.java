package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.DiscoveryFilter;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Lake;
import dev.weft.mediator.SearchRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(300)
class QuickProfileTest extends FreshLake {
    private static final List<String> CHAIN = List.of(
            "shop.lines[order_id] shop.orders[order_id]",
            "shop.orders[customer_id] shop.customers[customer_id]",
            "shop.customers[city_id] shop.cities[city_id]");
    private static final String APART = "shop.books[author_id] shop.authors[author_id]";

    @BeforeEach
    void profileQuickly() {
        lake.write("shop.cities", "city_id,city", 20, at -> (100 + at) + ",town" + at);
        lake.write("shop.customers", "customer_id,city_id", 60, at -> (1000 + at) + "," + (101 + at % 20));
        lake.write(
                "shop.orders",
                "order_id,customer_id",
                120,
                at -> (2000 + at) + "," + (at == 7 ? 1999 : 1001 + at % 60));
        lake.write("shop.lines", "line_id,order_id,item", 240, at -> (3000 + at) + "," + (2001 + at % 120) + ",pen");
        lake.write("shop.authors", "author_id,pen_name", 30, at -> (5000 + at) + ",writer" + at);
        lake.write("shop.books", "book_id,author_id", 90, at -> (6000 + at) + "," + (5001 + at % 30));
        lake.add("shop");
        assertThat(quick()).contains("Profiled 6 tables.", "left for later");
    }

    private String quick() {
        return String.join(
                " ",
                lake.weft
                        .quickProfile(List.of(), false, Progress.NONE, new Cancellation())
                        .notes());
    }

    private List<String> keysOf(String table) {
        return lake.weft.links(Optional.of(table), Optional.of("foreign-key")).toList().stream()
                .map(link -> link.get(1) + "" + link.get(2) + " " + link.get(3) + link.get(4))
                .toList();
    }

    @Test
    void heavyLinksAreFoundForWhatIsAskedAboutAndKept() {
        assertThat(lake.search("writer3")).contains("shop.authors.pen_name");
        assertThat(lake.weft
                        .links(Optional.empty(), Optional.of("similar-name"))
                        .toList())
                .isNotEmpty();
        assertThat(lake.foreignKeys()).isEmpty();
        assertThat(lake.weft.links(Optional.empty(), Optional.empty()).notes())
                .anyMatch(note -> note.contains("quick"));

        assertThat(lake.paths("shop.lines.item", "shop.cities.city").get(0)).containsEntry("rows", 238L);
        assertThat(lake.foreignKeys()).containsExactlyInAnyOrderElementsOf(CHAIN);
        assertThat(keysOf("shop.authors")).containsExactly(APART);
    }

    @Test
    void extendFindsItsLinksAndFollowsTheUsersWord() {
        assertThat(extensions("shop.books")).containsExactly("shop.authors.pen_name");
        lake.weft.rejectLink("shop.orders", "shop.customers", new Cancellation());
        assertThat(extensions("shop.customers")).containsExactly("shop.cities.city");
        lake.weft.addLink("shop.orders.customer_id", "shop.customers.customer_id", new Cancellation());
        assertThat(extensions("shop.customers")).contains("shop.orders.order_id");
    }

    @Test
    void aSchemaSearchFindsItsLinksAndFollowsTheUsersWord() {
        assertThat(bestGroup("pen name", "book id")).containsExactlyInAnyOrder("shop.authors", "shop.books");
        lake.weft.rejectLink("shop.books.author_id", "shop.authors.author_id", new Cancellation());
        assertThat(bestGroup("pen name", "book id")).hasSize(1);
    }

    @Test
    void redundantAndSimilarFindACopy() throws IOException {
        Files.copy(lake.file("shop.authors"), lake.file("shop.writers"));
        quick();
        assertThat(Lake.named(lake.weft.similar("shop.writers", DiscoveryFilter.NONE, 1, new Cancellation())))
                .singleElement()
                .satisfies(row ->
                        assertThat(row).containsEntry("table", "shop.authors").containsEntry("score", 1.0));
        Files.copy(lake.file("shop.cities"), lake.file("shop.towns"));
        quick();
        assertThat(Lake.named(lake.weft.redundant(Optional.empty(), DiscoveryFilter.NONE, 9, new Cancellation())))
                .extracting(row -> row.get("kind") + " " + row.get("table"))
                .containsExactly("copy shop.authors", "copy shop.cities");
    }

    private List<String> extensions(String table) {
        return Lake.named(lake.weft.extend(table, DiscoveryFilter.NONE, 9, new Cancellation())).stream()
                .map(row -> row.get("table") + "." + row.get("column"))
                .toList();
    }

    private List<Object> bestGroup(String... names) {
        return Lake.named(lake.weft.search(
                        new SearchRequest("", Optional.empty(), List.of(names), DiscoveryFilter.NONE, 1)))
                .stream()
                .map(row -> row.get("table"))
                .toList();
    }

    @Test
    void scoresKnowTheKeysThatWereLeftOut() {
        assertThat(lake.namedRows("SELECT order_id FROM shop.orders WHERE CLEANLINESS(customer_id) < 0.5"))
                .hasToString("[{order_id=2007}]");
    }

    @Test
    void theNextProfileFindsWhatAWholeOneWould() {
        keysOf("shop.cities");
        assertThat(lake.profile()).startsWith("Profiled 0 tables");
        List<?> finished = lake.weft.links(Optional.empty(), Optional.empty()).toList();
        assertThat(lake.foreignKeys()).hasSize(4);

        lake.weft.profile(List.of(), true, Progress.NONE, new Cancellation());
        assertThat(lake.weft.links(Optional.empty(), Optional.empty()).toList()).isEqualTo(finished);
    }

    @Test
    void anOldTableMeetsANewOneAndLosesLinksToDroppedColumns() {
        lake.profile();
        lake.write("shop.prizes", "prize_id,author_id", 50, at -> (8000 + at) + "," + (5001 + at % 30));
        lake.write("shop.books", "book_id,title", 90, at -> (6000 + at) + ",untitled");
        quick();
        assertThat(lake.foreignKeys()).containsExactlyInAnyOrderElementsOf(CHAIN);
        assertThat(keysOf("shop.authors")).containsExactly("shop.prizes[author_id] shop.authors[author_id]");
    }

    @Test
    void aQuestionDoesNotWaitForARunThatHoldsTheIndex() {
        List<String> during = new ArrayList<>();
        Progress asking = (stage, done, total) -> {
            if (stage.equals("Profiling tables") && done == 0) {
                during.addAll(keysOf("shop.books"));
            }
        };
        lake.weft.profile(List.of(), false, asking, new Cancellation());
        assertThat(during).containsExactly(APART);
    }

    @Test
    void theBackgroundFindsThemAll() throws InterruptedException {
        BlockingQueue<String> notes = new LinkedBlockingQueue<>();
        try (var ignored = lake.weft.finishInBackground(notes::add)) {
            assertThat(notes.take()).endsWith("The workspace has 4 foreign keys.");
        }
        assertThat(lake.foreignKeys()).hasSize(4);
        assertThat(lake.weft.links(Optional.empty(), Optional.empty()).notes())
                .noneMatch(note -> note.contains("quick"));
    }
}
