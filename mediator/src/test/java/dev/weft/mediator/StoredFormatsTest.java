package dev.weft.mediator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Workspaces as earlier releases wrote them still open, and give the same answers. */
class StoredFormatsTest {
    /** The files are as release 0.1.0 wrote them, and must never be regenerated. */
    @Test
    void opensAStoredWorkspaceOfFormatOne(@TempDir Path copy) throws IOException {
        try (Weft stored = openCopy("format-1", copy)) {
            assertThat(stored.sql("SELECT * FROM adults", new Cancellation()).toList())
                    .containsExactly(List.of("Zoë"));
            assertThat(stored.history().toList())
                    .extracting(step -> step.get(5))
                    .containsExactly(
                            "view everyone is SELECT * FROM hr.people",
                            "view adults is SELECT name FROM hr.people WHERE age >= 18",
                            "rows of hr.people are known by (id), configured",
                            "view everyone is dropped");
            stored.sql("CREATE VIEW names AS SELECT name FROM adults", new Cancellation())
                    .close();
            assertThat(stored.history().toList()).hasSize(5);
        }
    }

    /** These files too must never be regenerated. They hold a step of every kind. */
    @Test
    void opensAStoredWorkspaceOfFormatTwo(@TempDir Path copy) throws IOException {
        try (Weft stored = openCopy("format-2", copy)) {
            Cancellation never = new Cancellation();
            assertThat(stored.sql("SELECT * FROM living ORDER BY name", never).toList())
                    .containsExactly(List.of("Al", "Bergen"), List.of("Bo", "Bergen"), List.of("Zoë", "Oslo"));
            assertThat(stored.declarations().toList())
                    .extracting(row -> row.get(0))
                    .containsExactly("known_town", "alike", "persons", "staff");
            assertThat(stored.describe("staff.members", never).toList())
                    .extracting(row -> row.get(0))
                    .containsExactly("id", "name", "town_id");
            assertThat(stored.corrections(Optional.empty(), never).toList())
                    .extracting(row -> row.get(5))
                    .containsExactly("applied");
            assertThat(stored.history().toList())
                    .extracting(step -> step.get(5))
                    .hasSize(10)
                    .contains("the link from hr.people.boss to hr.people.id holds");
        }
    }

    /** Nor these. They hold the kinds of steps that format 3 added, and a second branch. */
    @Test
    void opensAStoredWorkspaceOfFormatThree(@TempDir Path copy) throws IOException {
        try (Weft stored = openCopy("format-3", copy, "towns.sqlite")) {
            Cancellation never = new Cancellation();
            assertThat(stored.views(Progress.NONE, never)
                            .refresh(Optional.empty(), false)
                            .failed())
                    .isEmpty();
            assertThat(stored.sql("SELECT town FROM living ORDER BY name", never)
                            .toList())
                    .containsExactly(List.of("Bergen"), List.of("Bergen"), List.of("Olso"), List.of("Oslo"));
            assertThat(stored.sql("SELECT score FROM same WHERE left_id = 3 AND right_id = 4", never)
                            .toList())
                    .containsExactly(List.of(1.0));
            assertThat(stored.corrections(Optional.empty(), never).toList())
                    .extracting(row -> row.get(0) + " " + row.get(5))
                    .containsExactly("geo.towns confirmed", "hr.people applied");
            stored.branches(Progress.NONE, never).switchTo("trial").close();
            assertThat(stored.declarations().toList()).isEmpty();
        }
    }

    private static Weft openCopy(String format, Path copy, String... more) throws IOException {
        for (String name : Stream.concat(Stream.of("weft.yaml", "history.db", "people.csv"), Stream.of(more))
                .toList()) {
            try (InputStream stored = StoredFormatsTest.class.getResourceAsStream(format + "/" + name)) {
                Files.copy(stored, copy.resolve(name));
            }
        }
        return Weft.open(copy);
    }
}
