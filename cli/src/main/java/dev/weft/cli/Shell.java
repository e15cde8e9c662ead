package dev.weft.cli;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Weft;
import java.io.IOException;
import java.util.List;
import java.util.function.BiConsumer;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;

/** Reads statements from a terminal and runs them. A failure or Ctrl-C ends the statement, and not the shell. */
final class Shell {
    private static final List<String> KEYWORDS = List.of("""
            ALL ANALYZE AND AS ASC BETWEEN BY CASE CAST CLEANLINESS CREATE CROSS DESC DISTINCT DROP ELSE END EXCEPT
            EXISTS EXPLAIN FALSE FILTER FIRST FROM FULL GROUP HAVING ILIKE IN INNER INTERSECT INTERVAL IS JOIN LAST
            LATERAL LEFT LIKE LIMIT NOT NULL NULLS OFFSET ON OR ORDER OVER PARTITION RIGHT SELECT THEN TRUE TRY_CAST
            UNION UNNEST USING VALUES VIEW WHEN WHERE WITH
            ACCURACY COMPLETENESS QUALITY TIMELINESS""".split("\\s", -1));

    private final Weft weft;
    private final Console console;
    private final BiConsumer<String, Cancellation> runner;
    private volatile Cancellation current = new Cancellation();

    /** The runner runs one statement and prints its result. */
    Shell(Weft weft, Console console, BiConsumer<String, Cancellation> runner) {
        this.weft = weft;
        this.console = console;
        this.runner = runner;
    }

    /** Runs on the process's own terminal. */
    void run() {
        try (Terminal terminal = Console.terminal()) {
            run(terminal);
        } catch (IOException e) {
            throw new WeftException(
                    ErrorCode.INVALID_ARGUMENT,
                    "Cannot use this terminal: " + e.getMessage() + ". Give a statement, or -f FILE.",
                    e);
        }
    }

    void run(Terminal terminal) {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new ShellParser())
                .completer((ignored, line, candidates) -> complete(terminal, line, candidates))
                .variable(LineReader.HISTORY_FILE, weft.shellHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   -> ")
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> current.cancel());
        console.tell("End a statement with a semicolon. Tab completes, Ctrl-C cancels, and Ctrl-D or quit leaves.");
        while (!console.cancellation().isCancelled()) {
            try {
                String typed = reader.readLine("weft> ");
                if (ShellParser.isQuit(typed)) {
                    return;
                }
                execute(typed);
            } catch (UserInterruptException dropped) {
                // Ctrl-C at the prompt only drops what was typed.
            } catch (EndOfFileException e) {
                return;
            }
        }
    }

    private void execute(String typed) {
        current = new Cancellation();
        try (Cancellation.Registration ignored = console.cancellation().forwardTo(current)) {
            Weft.statements(typed).forEach(statement -> runner.accept(statement, current));
        } catch (Console.PipeClosed e) {
            throw e;
        } catch (RuntimeException e) {
            console.tell(Main.message(e));
        }
    }

    /** Finding columns may mean reading a table, so Ctrl-C must be able to stop this too. */
    private void complete(Terminal terminal, ParsedLine line, List<Candidate> candidates) {
        current = new Cancellation();
        Terminal.SignalHandler reading = terminal.handle(Terminal.Signal.INT, signal -> current.cancel());
        try {
            String word = line.word();
            String alias = word.contains("\"") ? word.substring(0, word.indexOf('"')) : word;
            alias = alias.substring(0, alias.lastIndexOf('.') + 1);
            List<String> names = weft.completions(line.line(), current);
            String start = alias;
            // What stands before a dot is a source, which the names of tables have already, or else an alias.
            boolean qualified = names.stream().anyMatch(name -> name.regionMatches(true, 0, start, 0, start.length()));
            names.stream()
                    .filter(name -> qualified || name.startsWith("\"") || !name.contains("."))
                    .forEach(name -> candidates.add(new Candidate(qualified ? name : start + name)));
            KEYWORDS.forEach(keyword -> candidates.add(new Candidate(keyword)));
        } catch (WeftException e) {
            // There is nothing to offer. Running the statement will say why.
        } finally {
            terminal.handle(Terminal.Signal.INT, reading);
        }
    }
}
