package dev.weft.cli;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The list of commands, and the options that all of them take. */
@Command(
        name = "weft",
        description = "Finds, joins and scores data across databases and files.",
        footer = "%n`weft COMMAND --help` explains a command. New here? Start with the demo.%n%nExample:%n  weft demo",
        synopsisSubcommandLabel = "COMMAND",
        versionProvider = RootCommand.Version.class)
final class RootCommand {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            AddCommand.class,
            RemoveCommand.class,
            SourcesCommand.class,
            TablesCommand.class,
            DescribeCommand.class,
            ProfileCommand.class,
            SearchCommand.class,
            SimilarCommand.class,
            RedundantCommand.class,
            ExtendCommand.class,
            LinksCommand.class,
            PathsCommand.class,
            SqlCommand.class,
            ErrorsCommand.class,
            CorrectCommand.class,
            CorrectionsCommand.class,
            WriteBackCommand.class,
            CheckCommand.class,
            RulesCommand.class,
            ReviewCommand.class,
            MatchCommand.class,
            DeclarationsCommand.class,
            ViewCommand.class,
            HistoryCommand.class,
            UndoCommand.class,
            RedoCommand.class,
            BranchCommand.class,
            SwitchCommand.class,
            DiffCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            RunCommand.class,
            SuggestCommand.class,
            ServeCommand.class,
            CompletionCommand.class);

    final Console console;

    @Option(
            names = {"-w", "--workspace"},
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The workspace. Default: $WEFT_WORKSPACE, else the nearest weft.yaml upward.")
    private @Nullable Path workspace;

    @Option(names = "--verbose", scope = ScopeType.INHERIT, description = "Show the stack trace of an error.")
    boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    @Option(names = "--version", versionHelp = true, description = "Show Weft's version.")
    boolean version;

    RootCommand(Console console) {
        this.console = console;
    }

    /** The command line's model. Reading a command's options takes time, so where it is plain which is meant, only its are. */
    CommandLine commandLine(List<String> arguments) {
        String word = commandWord(arguments);
        List<Class<?>> meant = COMMANDS.stream()
                .filter(command -> command.getAnnotation(Command.class).name().equals(word))
                .toList();
        CommandLine line = new CommandLine(this);
        (meant.isEmpty() ? COMMANDS : meant).forEach(line::addSubcommand);
        // A statement may begin with a comment, which looks like an option.
        Optional.ofNullable(line.getSubcommands().get("sql"))
                .ifPresent(sql -> sql.setUnmatchedOptionsArePositionalParams(true));
        // In a search, -old is a word and not -o ld.
        Optional.ofNullable(line.getSubcommands().get("search"))
                .ifPresent(search -> search.setPosixClusteredShortOptionsAllowed(false));
        return line.setExpandAtFiles(false)
                .setAllowSubcommandsAsOptionParameters(true)
                .setCaseInsensitiveEnumValuesAllowed(true);
    }

    /** The first argument, a leading workspace aside. */
    static String commandWord(List<String> arguments) {
        int at = !arguments.isEmpty() && Set.of("-w", "--workspace").contains(arguments.get(0)) ? 2 : 0;
        return at < arguments.size() ? arguments.get(at) : "";
    }

    /** The folder that {@code -w} or the environment names. */
    Optional<Path> namedWorkspace() {
        return Optional.ofNullable(workspace)
                .or(() -> Optional.ofNullable(console.environment().get("WEFT_WORKSPACE"))
                        .filter(folder -> !folder.isEmpty())
                        .map(Path::of))
                .map(folder -> folder.toAbsolutePath().normalize());
    }

    /** The workspace's folder, or the folder in which to make one. */
    Path workspaceOrNew() {
        Path here = Path.of("").toAbsolutePath();
        return namedWorkspace().or(() -> Weft.findWorkspace(here)).orElse(here);
    }

    /** The folder that is named, if it holds no workspace yet. */
    Optional<Path> unmadeWorkspace() {
        return namedWorkspace().filter(folder -> !Weft.findWorkspace(folder).equals(Optional.of(folder)));
    }

    Path existingWorkspace() {
        Path folder = workspaceOrNew();
        return Weft.findWorkspace(folder)
                .filter(folder::equals)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.BAD_WORKSPACE,
                        "There is no weft.yaml in " + Weft.hidePassword(folder.toString())
                                + (namedWorkspace().isPresent() ? "" : " or above it")
                                + ". Make a workspace with `weft add NAME LOCATION`, or name one with -w."));
    }

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"weft " + Weft.version()};
        }
    }
}
