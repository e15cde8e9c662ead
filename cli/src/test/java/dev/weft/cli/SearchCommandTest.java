package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchCommandTest {
    private static final String ESCAPE = "\033";

    @TempDir
    static Path folder;

    @BeforeAll
    static void profile() throws IOException {
        Path file = Files.writeString(folder.resolve("probes.csv"), "drift,label\n-3,😀 old kayak\n4,\033[2J canoe\n");
        assertThat(Run.in(folder, "add", "lab", file.toString()).status()).isZero();
        assertThat(Run.in(folder, "profile").status()).isZero();
    }

    private static String[] arguments(String line) {
        return Stream.concat(Stream.of("-w", folder.toString(), "search"), Stream.of(line.split(" ", -1)))
                .toArray(String[]::new);
    }

    private static Run search(String line) {
        return Run.in(folder, arguments(line));
    }

    private static String onTerminal(Map<String, String> environment, String line) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        PrintStream err = new PrintStream(OutputStream.nullOutputStream(), true, UTF_8);
        Main.run(
                new Console(
                        InputStream.nullInputStream(), out, err, false, false, true, environment, new Cancellation()),
                arguments(line));
        return out.toString(UTF_8);
    }

    @Test
    void onlyATableOnATerminalHasColourAndItStaysAligned() {
        String coloured = onTerminal(Map.of(), "canoe label drift");
        assertThat(coloured).contains(ESCAPE + "[1;31mcanoe" + ESCAPE + "[0m").doesNotContain(ESCAPE + "[2J");
        assertThat(coloured.replaceAll(ESCAPE + "\\[[\\d;]+m", ""))
                .isEqualTo(search("canoe label drift").out());
        assertThat(List.of(
                        onTerminal(Map.of("NO_COLOR", "1"), "kayak"),
                        onTerminal(Map.of(), "kayak --format csv"),
                        onTerminal(Map.of(), "kayak --format json")))
                .allSatisfy(out -> assertThat(out).contains("old kayak").doesNotContain(ESCAPE));
    }

    @Test
    void jsonCountsHighlightsInCodePoints() {
        assertThat(search("kayak --format json").out())
                .contains("\"highlights\":[{\"field\":\"why\",\"start\":13,\"end\":18}]");
    }

    @Test
    void wordsAndRangesMayBeginWithADash() {
        Stream.of("-old", "-kayak", "-3", "--range -5..5", "--range=..-1", "-- --kayak", "--schema drift,label")
                .forEach(line -> assertThat(search(line).out()).as(line).contains("lab.probes"));
    }

    @Test
    void aMistakeInTheOptionsIsWrongUsage() {
        Stream.of("kayak --fromat json", "--range 5..1", "--range", "--schema ,", "--schema a b", "--source lab")
                .forEach(line -> assertThat(search(line).status()).as(line).isEqualTo(2));
    }
}
