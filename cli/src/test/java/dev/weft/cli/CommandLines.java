package dev.weft.cli;

import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.impl.DefaultParser;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** The commands that there are, and the arguments of one that is written out. */
final class CommandLines {
    private CommandLines() {}

    /** Every command and sub-command, after {@code weft} itself. */
    static Stream<CommandSpec> commands() {
        return from(new RootCommand(null).commandLine(List.of()));
    }

    private static Stream<CommandSpec> from(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec()),
                command.getSubcommands().values().stream().flatMap(CommandLines::from));
    }

    /** What a shell would hand to the program. */
    static List<String> arguments(String typed) {
        return new DefaultParser()
                .parse(typed, 0).words().stream()
                        .skip(1)
                        .takeWhile(word -> !word.equals(">"))
                        .toList();
    }
}
