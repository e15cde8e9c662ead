package dev.weft.benchmarks.keys.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DamageTest {
    @ParameterizedTest
    @EnumSource(names = {"TYPING_ERRORS", "DANGLING_VALUES"})
    void changesItsShareOfTheReferringRowsAndNoKey(Damage damage) {
        Map<String, List<String>> ports = Map.of("name", List.of("Cork"));
        Database clean = new Database(
                "sea",
                Map.of("a.ports", ports, "a.ships", Map.of("home", Collections.nCopies(200, "Cork"))),
                Set.of(Reference.of("a.ships", List.of("home"), "a.ports", List.of("name"))));
        Database damaged = damage.apply(clean, 0.05, new Random(1));
        assertThat(damaged.tables().get("a.ships").get("home"))
                .filteredOn(home -> !home.equals("Cork"))
                .hasSize(10);
        assertThat(damaged.tables()).containsEntry("a.ports", ports);
    }
}
