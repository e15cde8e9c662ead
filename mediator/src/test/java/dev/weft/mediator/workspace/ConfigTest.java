package dev.weft.mediator.workspace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.WeftException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.CharRange;
import net.jqwik.api.constraints.NotBlank;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest {
    private static final Path FILE = Path.of("weft.yaml");
    private static final String BY_HAND = """
            # Our stores 😀
            sources:
                # the shop
                shop:   # since May
                    location: "db://h/shop#1"   # replica
                    exclude:
                    - '*.ssn'
                    # a list
                    options: {header: no, skip: 2, zip: 007, strict: true}
                    tables:
                        Orders: {key: [a, b]}

                no:
                    location: data

            # Tuning
            settings:
                memory_limit: 2GB
            """;

    private static SourceEntry entry(String location, String... exclude) {
        return new SourceEntry("new", location, List.of(), List.of(exclude));
    }

    @Test
    void readsWhatWasWrittenByHand() {
        Config config = ConfigReader.read(BY_HAND, FILE);
        assertThat(config.sources()).extracting(SourceEntry::name).containsExactly("shop", "no");
        assertThat(config.source("SHOP").options())
                .isEqualTo(Map.of("header", "no", "skip", 2, "zip", "007", "strict", true));
        assertThat(config.key(TableName.of("shop", "orders"), "public")).contains(List.of("a", "b"));
        assertThat(config.memoryLimit()).contains("2GB");
    }

    @Test
    void theNearestCostOfACheckHolds() {
        Config config = ConfigReader.read("""
                sources:
                  shop:
                    location: x
                    check_cost: 2
                    tables:
                      public.Orders: {check_costs: {Total: 0.5}}
                      lines: {check_cost: 7}
                  lake:
                    location: y
                """, FILE);
        CheckCosts orders = config.checkCosts(TableName.of("shop", "orders"), "public");
        assertThat(orders.of("total")).isEqualTo(0.5);
        assertThat(orders.of("day")).isEqualTo(2);
        assertThat(config.checkCosts(TableName.of("shop", "lines"), "public").of("a"))
                .isEqualTo(7);
        assertThat(config.checkCosts(TableName.of("shop", "other"), "public").of("a"))
                .isEqualTo(2);
        assertThat(config.checkCosts(TableName.of("lake", "lines"), "").of("a")).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "-1", "dear", "NaN", "Infinity", "{a: 1}"})
    void aCostIsANumberAboveZero(String cost) {
        assertThatThrownBy(() -> ConfigReader.read("sources:\n  a:\n    location: x\n    check_cost: " + cost, FILE))
                .hasMessageContaining("line 4: The cost of a check must be a number above 0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n"})
    void addingAndRemovingLeavesEveryCharacter(String newline) {
        String text = BY_HAND.replace("\n", newline);
        String added = new ConfigEditor(text, FILE).add(entry("x.csv", "*.pay"));
        assertThat(added).contains("location: data" + newline + "    new:" + newline + "        location: x.csv");
        assertThat(new ConfigEditor(added, FILE).remove("new")).isEqualTo(text);
    }

    @Test
    void removingKeepsTheCommentsOfTheEntry() {
        assertThat(new ConfigEditor(BY_HAND, FILE).remove("shop"))
                .contains("# the shop", "# since May", "# replica", "# a list", "# Tuning", "memory_limit: 2GB")
                .doesNotContain("db://", "ssn", "#1");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "# only this",
                "\uFEFFsources:\n  a:\n    location: x",
                "sources:",
                "sources:   # none yet\nsettings:\n",
                "sources: {}  # none\n",
                "sources: ~\n",
                "---\nsettings: {memory_limit: 1GB}\n",
                "sources: {a: {location: x}}\n",
                "{\"sources\": {\"a\": {\"location\": \"x\"}}}"
            })
    void editsEveryShapeOfFile(String text) {
        String added = new ConfigEditor(text, FILE).add(entry("db://h/d?a=b"));
        assertThat(ConfigReader.read(added, FILE).source("new")).isEqualTo(entry("db://h/d?a=b"));
        assertThat(ConfigReader.read(new ConfigEditor(added, FILE).remove("new"), FILE))
                .isEqualTo(ConfigReader.read(text, FILE));
    }

    @Property(seed = "2", tries = 200)
    void anyTextIsWrittenSoThatItReadsBack(
            @ForAll @NotBlank @StringLength(min = 1, max = 8) @CharRange(from = ' ', to = '~') String text) {
        String added = new ConfigEditor("", FILE).add(entry(text, text));
        assertThat(ConfigReader.read(added, FILE).sources()).containsExactly(entry(text, text));
    }

    @Test
    void anEditThatWouldBreakAnotherSourceIsRefused() {
        String text = "sources:\n  a: &both\n    location: x\n  b: *both\n";
        assertThatThrownBy(() -> new ConfigEditor(text, FILE).remove("a")).hasMessageContaining("by hand");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sources:~  a:~    location: x~    exlude: [y]   | line 4: Unknown entry exlude. Did you mean exclude?
            sources:~  a:~    include: [y]                  | line 2: The source a needs a location
            sources:~  a: {location: x}~  a: {location: y}  | line 3: a is given twice
            sources:~  a: {location: x}~  A: {location: y}  | line 3: Two sources are called A
            sources:~  ../a: {location: x}                  | line 2: A source's name
            sources:~  - a                                  | line 2: sources must hold lines
            sources:~  a:~    location: db://me:hunter2@h: x | line 3: This is not valid YAML
            settings:~  memory_limit: lots                  | line 2: memory_limit must be a size
            """)
    void aMistakeIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> ConfigReader.read(text.replace('~', '\n'), FILE))
                .isInstanceOf(WeftException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }
}
