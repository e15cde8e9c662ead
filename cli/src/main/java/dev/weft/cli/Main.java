package dev.weft.cli;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.logging.LogManager;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Runs one command line, and turns its outcome into a message and an exit status. */
public final class Main {
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;

    /** As a shell reports a program that a closed pipe ended. */
    private static final int PIPE_CLOSED = 141;

    private static final int SECONDS_TO_STOP = 2;

    private final Console console;
    private final List<String> arguments;
    private final RootCommand root;

    private Main(Console console, List<String> arguments) {
        this.console = console;
        this.arguments = arguments;
        this.root = new RootCommand(console);
    }

    public static void main(String[] arguments) {
        // Drivers and Lucene would log to standard error, and may quote a URL.
        LogManager.getLogManager().reset();
        if (RootCommand.commandWord(List.of(arguments)).equals("sql")) {
            Weft.preload();
        }
        Console console = Console.ofProcess();
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(console, ended)));
        int status = run(console, arguments);
        ended.countDown();
        System.exit(status);
    }

    /** Runs a command line in this process, and returns its exit status. */
    public static int run(Console console, String... arguments) {
        return new Main(console, List.of(arguments)).execute();
    }

    /** On Ctrl-C or a signal, the stores are told to stop and half-written files go before the process does. */
    private static void stop(Console console, CountDownLatch ended) {
        Thread cancelling = new Thread(console.cancellation()::cancel);
        cancelling.start();
        try {
            ended.await(SECONDS_TO_STOP, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private int execute() {
        CommandLine line = root.commandLine(arguments)
                .setOut(console.helpWriter())
                .setParameterExceptionHandler((e, ignored) -> wrongUsage(e))
                .setExecutionExceptionHandler((e, ignored, parsed) -> failed(e));
        try {
            return line.execute(arguments.toArray(String[]::new));
        } catch (OutOfMemoryError e) {
            console.tell("error: Java ran out of memory. Give it more, as in WEFT_JAVA_OPTS=-Xmx4g.");
            return FAILED;
        }
    }

    private int wrongUsage(ParameterException e) {
        if (String.valueOf(e.getMessage()).equals("Missing required subcommand")) {
            console.tell("error: Name a command.");
            console.tell(e.getCommandLine().getUsageMessage(Ansi.OFF).stripTrailing());
            return WRONG_USAGE;
        }
        String hint = e instanceof UnmatchedArgumentException unmatched
                        && !unmatched.getSuggestions().isEmpty()
                ? " Did you mean " + unmatched.getSuggestions().get(0) + "?"
                : "";
        String problem = withoutPasswords(String.valueOf(e.getMessage()));
        console.tell("error: " + problem + (problem.endsWith(".") ? "" : ".") + hint);
        console.tell("See `" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help`.");
        return WRONG_USAGE;
    }

    private int failed(Exception e) {
        if (e instanceof Console.PipeClosed) {
            return PIPE_CLOSED;
        }
        console.tell(e instanceof WeftException ? message(e) : withoutPasswords(message(e)));
        if (root.verbose) {
            StringWriter trace = new StringWriter();
            e.printStackTrace(new PrintWriter(trace));
            console.tell(withoutPasswords(trace.toString().stripTrailing()));
        }
        return FAILED;
    }

    /** What the user is told of a failure. */
    static String message(Exception e) {
        if (e instanceof WeftException known) {
            return (known.code() == ErrorCode.CANCELLED ? "" : "error: ") + known.getMessage();
        }
        return "error: Weft met a fault of its own: " + e + ". --verbose shows where.";
    }

    /** Messages from outside Weft repeat arguments, or the value after an option's {@code =}, as they were typed. */
    private String withoutPasswords(String message) {
        String safe = message;
        String previous = "";
        for (String argument : arguments) {
            String value = argument.replaceFirst("^--?\\w[\\w-]*=", "");
            safe = safe.replace(argument, previous.equals("--password") ? "***" : Weft.hidePassword(argument))
                    .replace(value, Weft.hidePassword(value));
            previous = argument;
        }
        return safe;
    }
}
