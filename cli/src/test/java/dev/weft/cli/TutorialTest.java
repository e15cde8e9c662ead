package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.adapters.data.Cancellation;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands in the tutorial's {@code console} blocks, and compares what they print with the page. */
class TutorialTest {
    private static final Path TUTORIAL = Path.of("../docs/tutorial.md");
    private static final Pattern BLOCK = Pattern.compile("(?s)```console\n(.*?)```");

    /** A command goes on over lines while a double quote is open. */
    private static final Pattern STEP =
            Pattern.compile("(?ms)^\\$ (weft (?:[^\"\n]|\"[^\"]*\")*+)\n(.*?)(?=^\\$ |\\z)");

    /** @param shown the output, in which three dots stand for any text */
    private record Step(String command, String shown) {
        Pattern output() {
            return Pattern.compile(Stream.of(shown.strip().split("\\.\\.\\.", -1))
                    .map(Pattern::quote)
                    .collect(joining("(?s:.*)")));
        }
    }

    @Test
    void printsWhatThePageShows(@TempDir Path workspace) throws IOException {
        List<Step> steps = steps(TUTORIAL);

        assertThat(steps)
                .hasSameSizeAs(Files.readString(TUTORIAL)
                        .lines()
                        .filter(line -> line.startsWith("$ weft"))
                        .toList());
        assertThat(steps)
                .isNotEmpty()
                .allSatisfy(step -> assertThat(run(step.command(), workspace))
                        .as(step.command())
                        .matches(step.output()));
    }

    @Test
    void holdsTheTranscriptOfTheReadme() throws IOException {
        assertThat(steps(Path.of("../README.md"))).isNotEmpty().isSubsetOf(steps(TUTORIAL));
    }

    private static List<Step> steps(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page))
                .results()
                .flatMap(block -> STEP.matcher(block.group(1)).results())
                .map(step -> new Step(step.group(1), step.group(2)))
                .toList();
    }

    /** Both streams as a terminal would show them. A server takes any free port, and stops once it has started. */
    private static String run(String command, Path workspace) {
        List<String> arguments = new ArrayList<>(CommandLines.arguments(command));
        Cancellation cancellation = new Cancellation();
        if (arguments.get(0).equals("serve")) {
            arguments.add("--port=0");
            cancellation.cancel();
        }
        ByteArrayOutputStream screen = new ByteArrayOutputStream();
        Console console = new Console(
                InputStream.nullInputStream(),
                screen,
                new PrintStream(screen, true, UTF_8),
                false,
                false,
                false,
                Map.of("WEFT_WORKSPACE", workspace.toString()),
                cancellation);
        int status = Main.run(console, arguments.toArray(String[]::new));
        String printed = screen.toString(UTF_8);
        assertThat(status).as("%s%n%s", command, printed).isZero();
        return printed.lines().map(String::stripTrailing).collect(joining("\n")).strip();
    }
}
