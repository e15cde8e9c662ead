package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.io.MoreFiles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.FreshLake;
import dev.weft.mediator.Lake;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LinkDecisionsTest extends FreshLake {
    private static final String FOUND = "a.orders[customer_id] a.customers[customer_id]";
    private final Cancellation never = new Cancellation();

    @BeforeEach
    void profile() {
        lake.write("a.customers", "customer_id,name", 40, at -> at + ",n" + at % 7);
        lake.write(
                "a.orders",
                "order_id,customer_id,x,y,day",
                100,
                at -> at + "," + (at == 9 ? 77 : 1 + at % 40) + "," + (500 + at % 10) + "," + (700 + at % 2)
                        + ",2024-01-01");
        lake.write("a.grid", "p,q,label", 8, at -> (500 + at % 4) + "," + (700 + at / 5) + ",l");
        lake.add("a");
        lake.profile();
    }

    private List<Object> suspects() {
        return Lake.named(lake.weft.errors("a.orders", 100, never)).stream()
                .map(error -> error.get("value"))
                .toList();
    }

    @Test
    void aRejectionOutlivesTheIndexAndReachesPathsAndScores() throws IOException {
        assertThat(lake.foreignKeys()).containsExactly(FOUND);
        assertThat(suspects()).containsExactly("77");
        lake.weft.rejectLink("a.customers.customer_id", "a.orders.customer_id", never);
        MoreFiles.deleteRecursively(folder.resolve(".weft/index"));
        lake.profile();
        assertThat(lake.foreignKeys()).isEmpty();
        assertThat(lake.paths("a.orders.day", "a.customers.name")).isEmpty();
        assertThat(suspects()).isEmpty();

        lake.weft.confirmLink("a.orders", "a.customers", never);
        assertThat(Lake.named(lake.weft.links(Optional.of("a.customers"), Optional.of("foreign-key"))))
                .singleElement()
                .satisfies(link -> assertThat(link)
                        .containsEntry("score", 1.0)
                        .containsEntry("why", "confirmed by a user; 99 of 100 rows match"));
    }

    @Test
    void anAddedLinkIsCountedAndFollowsItsTables() {
        assertThat(lake.weft
                        .addLink("a.orders.x,y", "a.grid.p, a.grid.q", never)
                        .notes()
                        .get(0))
                .contains("40 of 100 rows match");
        assertThat(lake.weft
                        .addLink("a.orders.x,y", "a.grid.p,q", never)
                        .notes()
                        .get(0))
                .contains("already");
        lake.write("a.grid", "p,q,label", 4, at -> (500 + at % 2) + "," + (700 + at / 3) + ",l");
        lake.profile();
        Map<String, Object> path = lake.paths("a.orders.day", "a.grid.label").get(0);
        assertThat(path).containsEntry("rows", 20L);
        assertThat(lake.namedRows(path.get("sql"))).hasSize(20);

        lake.write("a.grid", "label", 1, at -> "l");
        lake.profile();
        assertThat(lake.foreignKeys()).containsExactly(FOUND);
    }

    @Test
    void aGuessGivesWayToTheUsersChoice() {
        lake.weft.addLink("a.orders.customer_id", "a.grid.p", never);
        assertThat(lake.foreignKeys()).containsExactly("a.orders[customer_id] a.grid[p]");
    }

    @Test
    void whatCannotBeALinkIsRefusedAndNothingIsSaved() {
        int steps = lake.weft.history().toList().size();
        assertThatThrownBy(() -> lake.weft.confirmLink("a.orders.day", "a.grid.label", never))
                .hasMessageContaining("weft links add");
        assertThatThrownBy(() -> lake.weft.addLink("a.orders.x,y", "a.grid.p", never))
                .hasMessageContaining("as many columns");
        assertThatThrownBy(() -> lake.weft.addLink("a.orders.day", "a.grid.p", never))
                .hasMessageContaining("never match");
        assertThatThrownBy(() -> lake.weft.addLink("a.orders.x,x", "a.grid.p,q", never))
                .hasMessageContaining("different columns");
        assertThatThrownBy(() -> lake.weft.addLink(",", "a.grid.p", never)).isInstanceOf(WeftException.class);
        assertThat(lake.weft.history().toList()).hasSize(steps);
    }

    @Test
    void routesThatMeanTheSameAreOnePath() {
        lake.write("a.parts", "part,name", 5, at -> "p" + at + ",n");
        lake.write("a.offers", "part,seller,price", 10, at -> "p" + (1 + at % 5) + ",s" + at % 2 + ",1");
        lake.write("a.lines", "line_id,part,seller", 50, at -> at + ",p" + (1 + at % 5) + ",s" + at % 2);
        lake.profile();
        lake.weft.addLink("a.lines.part,seller", "a.offers.part,seller", never);
        lake.weft.addLink("a.lines.part", "a.parts.part", never);
        lake.weft.addLink("a.offers.part", "a.parts.part", never);
        assertThat(lake.paths("a.lines.line_id", "a.parts.name"))
                .singleElement()
                .satisfies(path -> {
                    assertThat(path).containsEntry("tables", List.of("a.lines", "a.parts"));
                    assertThat(path.get("why")).asString().contains("1 other route means the same (through a.offers)");
                });
        assertThat(lake.paths("a.lines.line_id", "a.parts.name", "a.offers.price"))
                .extracting(path ->
                        path.get("rows") + " " + path.get("why").toString().contains("fan-out"))
                .containsExactly("50 false", "100 true");
    }

    @Test
    void aFanOutOfFewRowsDoesNotLoseToAPathThatKeepsFew() {
        lake.write("a.lands", "land,capital", 30, at -> "l" + at + ",t" + at);
        lake.write("a.towns", "town,land,size", 300, at -> "t" + at + ",l" + (1 + (at - 1) % 30) + ",1");
        lake.write("a.zones", "land,zone", 31, at -> "l" + Math.min(at, 30) + ",z" + at % 2);
        lake.profile();
        lake.weft.addLink("a.towns.land", "a.lands.land", never);
        lake.weft.addLink("a.lands.capital", "a.towns.town", never);
        lake.weft.addLink("a.zones.land", "a.lands.land", never);
        assertThat(lake.paths("a.towns.size", "a.zones.zone").get(0)).containsEntry("rows", 310L);
    }

    @Test
    void aDirectLinkThatLosesRowsBeatsADetourThroughEvents() {
        lake.write("a.places", "place,size", 10, at -> "p" + at + ",1");
        lake.write(
                "a.owners",
                "owner,place",
                100,
                at -> "o" + at + "," + (at % 10 == 0 ? "nowhere" + at : "p" + (1 + at % 9)));
        lake.write("a.visits", "visit,owner,site", 400, at -> "v" + at + ",o" + (1 + at % 100) + ",p" + (1 + at % 7));
        lake.profile();
        lake.weft.addLink("a.owners.place", "a.places.place", never);
        lake.weft.addLink("a.visits.owner", "a.owners.owner", never);
        lake.weft.addLink("a.visits.site", "a.places.place", never);
        assertThat(lake.paths("a.owners.owner", "a.places.size"))
                .extracting(path -> path.get("rows"))
                .containsExactly(90L, 400L);
    }
}
