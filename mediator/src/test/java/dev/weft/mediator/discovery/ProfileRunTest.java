package dev.weft.mediator.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.FreshLake;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProfileRunTest extends FreshLake {
    private static final String LINK = "shop.orders[customer_id] crm.customers[id]";

    @BeforeEach
    void addSources() {
        lake.write("crm.customers", "id,nickname", 600, at -> at + "," + (at == 77 ? "Quokka" : "n" + at % 9));
        writeOrders("fragile");
        lake.add("crm");
        lake.add("shop");
    }

    private void writeOrders(String note) {
        lake.write("shop.orders", "order_id,customer_id,note", 700, at -> at + "," + (1 + at % 550) + "," + note);
    }

    @Test
    void onlyWhatChangedIsProfiledAgain() throws IOException {
        assertThatThrownBy(() -> lake.search("quokka")).hasMessageContaining("Run `weft profile`");
        assertThat(lake.profile()).startsWith("Profiled 2 tables.");
        assertThat(lake.profile()).startsWith("Profiled 0 tables; 2 were unchanged.");

        writeOrders("urgent");
        assertThat(lake.profile()).startsWith("Profiled 1 table; 1 was unchanged.");
        assertThat(lake.search("fragile")).isEmpty();
        assertThat(lake.search("urgent")).containsExactly("shop.orders.note");
        assertThat(lake.foreignKeys()).containsExactly(LINK);
        assertThat(lake.weft
                        .profile(List.of("CRM"), true, Progress.NONE, new Cancellation())
                        .notes()
                        .get(0))
                .startsWith("Profiled 1 table.");

        Files.move(lake.file("crm.customers"), lake.file("crm.people"));
        lake.profile();
        assertThat(lake.search("quokka")).containsExactly("crm.people.nickname");
        assertThat(lake.foreignKeys()).doesNotContain(LINK);
    }

    @Test
    void aDeadSourceStopsNothingAndLosesNothing() throws IOException {
        lake.profile();
        Files.move(folder.resolve("crm"), folder.resolve("away"));
        writeOrders("urgent");
        lake.write("shop.visits", "customer_id,page", 50, at -> (1 + at % 40) + ",home");

        assertThatThrownBy(lake::profile)
                .hasMessageContainingAll("The source crm was not profiled.", "Profiled 2 tables.");
        assertThat(lake.search("urgent")).containsExactly("shop.orders.note");
        assertThat(lake.search("quokka")).containsExactly("crm.customers.nickname");
        assertThat(lake.foreignKeys()).containsExactly(LINK);

        Files.move(folder.resolve("away"), folder.resolve("crm"));
        assertThat(lake.profile()).startsWith("Profiled 0 tables");
        assertThat(lake.foreignKeys()).containsExactlyInAnyOrder(LINK, "shop.visits[customer_id] crm.customers[id]");
    }

    @Test
    void whatIsRemovedOrExcludedIsInNoAnswer() {
        lake.profile();
        lake.weft.remove("crm");
        assertThat(lake.search("quokka")).isEmpty();
        assertThat(lake.foreignKeys()).isEmpty();

        lake.add("crm", "customers.nickname");
        assertThat(lake.weft.search("quokka", 5).notes()).anyMatch(note -> note.contains("weft profile crm"));
        lake.profile("crm");
        assertThat(lake.search("quokka nickname")).isEmpty();
        assertThat(lake.foreignKeys()).containsExactly(LINK);
    }

    @Test
    void aCancelledRunLeavesThePreviousIndexAndIsResumed() {
        lake.profile();
        writeOrders("urgent");
        Cancellation cancellation = new Cancellation();
        Progress cancelling = (stage, done, total) -> {
            if (stage.equals("Finding links")) {
                cancellation.cancel();
            }
        };
        assertThatThrownBy(() -> lake.weft.profile(List.of(), false, cancelling, cancellation))
                .hasMessage("Cancelled.");
        assertThat(lake.search("fragile")).hasSize(1);
        assertThat(lake.search("urgent")).isEmpty();

        assertThat(lake.profile())
                .startsWith("Profiled 0 tables; 1 was done by a run that was stopped; 1 was unchanged.");
        assertThat(lake.search("fragile")).isEmpty();
        assertThat(lake.search("urgent")).hasSize(1);
        assertThat(lake.foreignKeys()).containsExactly(LINK);
    }
}
