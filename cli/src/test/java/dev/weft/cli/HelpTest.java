package dev.weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.weft.mediator.Weft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** What Weft says of itself, with no workspace. */
class HelpTest {
    @TempDir
    static Path folder;

    static Stream<String> commands() {
        return CommandLines.commands().map(CommandSpec::qualifiedName);
    }

    /** An example that the help has to wrap could not be pasted, so it must be there as it was written. */
    @ParameterizedTest
    @MethodSource("commands")
    void helpEndsInExamplesThatParse(String command) {
        Run help = Run.in(folder, CommandLines.arguments(command + " --help").toArray(String[]::new));
        List<String> examples = help.out()
                .lines()
                .dropWhile(line -> !line.matches("Examples?:"))
                .skip(1)
                .toList();

        assertThat(help.status()).isZero();
        assertThat(examples).isNotEmpty().allSatisfy(example -> {
            assertThat(example).startsWith("  weft ");
            assertThat(commandsOf(example)).contains(command);
        });
    }

    private static Stream<String> commandsOf(String example) {
        List<String> arguments = CommandLines.arguments(example);
        List<CommandLine> parsed = new RootCommand(null)
                .commandLine(arguments)
                .parseArgs(arguments.toArray(String[]::new))
                .asCommandLineList();
        if (parsed.get(parsed.size() - 1).getCommand() instanceof Subcommand subcommand) {
            subcommand.checkUsage();
        }
        return parsed.stream().map(line -> line.getCommandSpec().qualifiedName());
    }

    @Test
    void givesItsVersion() {
        assertThat(Run.in(folder, "--version").out().strip()).isEqualTo("weft " + Weft.version());
    }

    @Test
    void bashCompletesCommandsAndOptions() throws IOException {
        Path script = Files.writeString(
                folder.resolve("completion"), Run.in(folder, "completion").out());

        assertThat(completions(script, "wri")).containsExactly("write-back");
        assertThat(completions(script, "match la")).containsExactlyInAnyOrder("label", "labels");
        assertThat(completions(script, "view refresh --fu")).containsExactly("--full");
    }

    private static List<String> completions(Path script, String typed) throws IOException {
        String pressTab = """
                source "$1"
                COMP_LINE="weft $2" COMP_WORDS=(weft $2)
                COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_weft
                printf '%s\\n' "${COMPREPLY[@]}"
                """;
        Process bash = new ProcessBuilder("bash", "-c", pressTab, "bash", script.toString(), typed).start();
        try (var words = bash.inputReader()) {
            return words.lines().toList();
        }
    }
}
