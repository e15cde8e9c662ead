package dev.weft.integration.sources;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SelectionConformanceTest extends Conformance {
    @TempDir
    Path workspace;

    private Analyst selecting(List<String> include, List<String> exclude) {
        Analyst restricted = new Analyst(workspace);
        restricted.add("s", loaded.location(), include, exclude);
        return restricted;
    }

    private static void assertFails(Analyst user, String sql, ErrorCode code) {
        assertThatThrownBy(() -> user.rows(sql))
                .isInstanceOfSatisfying(
                        WeftException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    @Test
    void anExcludedTableDoesNotExist() {
        try (Analyst user = selecting(List.of(), List.of("PEO*"))) {
            assertThat(user.tables()).containsExactlyInAnyOrder("s.items", store.spelt("s.Order Lines"));
            assertFails(user, "SELECT * FROM s.people", ErrorCode.UNKNOWN_TABLE);
        }
    }

    @Test
    void anExcludedColumnIsNeitherShownNorAskedForNorCached() throws IOException {
        try (Analyst user = selecting(List.of(), List.of("*.salary", "*._id"))) {
            assertThat(user.rows("SELECT * FROM s.people")).containsExactlyInAnyOrder("1|Ada|00501", "2|Bo|10001");
            assertThat(user.sentTo("s", "SELECT * FROM s.people")).doesNotContain("salary");
            assertFails(user, "SELECT id FROM s.people WHERE salary > 0", ErrorCode.UNKNOWN_COLUMN);
        }
        try (Stream<Path> files = Files.walk(workspace.resolve(".weft"))) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".json")).toList()) {
                assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("salary", "987654321");
            }
        }
    }

    @Test
    void anExcludeThatHidesNothingIsNotTakenInSilence() {
        try (Analyst user = new Analyst(workspace)) {
            assertThatThrownBy(() -> add(user, "a", "people.salray"))
                    .hasMessageContaining("Did you mean people.salary?");
            assertThatThrownBy(() -> add(user, "a", "poeple")).hasMessageContaining("Did you mean people?");
            assertThat(add(user, "a", "salary")).anyMatch(note -> note.contains("salary hides nothing"));
            assertThat(add(user, "b", "people.salary", "ITEMS", "*.ssn")).containsExactly("Added b, with 2 tables.");
        }
    }

    private List<String> add(Analyst user, String name, String... exclude) {
        return user.add(name, loaded.location(), List.of(), List.of(exclude));
    }

    @Test
    void onlyWhatIsIncludedShows() {
        try (Analyst user = selecting(List.of("people.id", "people.name", "items"), List.of("items"))) {
            assertThat(user.tables()).containsExactly("s.people");
            assertThat(user.rows("SELECT * FROM s.people")).containsExactlyInAnyOrder("1|Ada", "2|Bo");
        }
    }
}
