package dev.weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.Result;
import dev.weft.mediator.ResultCell;
import dev.weft.mediator.SqlOptions;
import dev.weft.mediator.Weft;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Run SQL over all sources. Several statements run in order, up to the first that fails.",
        footer = "%nExample:%n  weft sql \"SELECT name, CLEANLINESS(name) FROM crm.customers\" -o names.xlsx")
final class SqlCommand extends RowsCommand {
    private static final int MAX_SCRIPT_MEBIBYTES = 16;

    @Parameters(
            arity = "0..1",
            paramLabel = "STATEMENT",
            description = "Default: a shell at a terminal, else standard input.")
    private @Nullable String statement;

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Read the statements from a UTF-8 file.")
    private @Nullable Path file;

    @Option(names = "--explain", description = "Show what each store would be sent, and run nothing.")
    boolean explain;

    @Option(names = "--analyze", description = "Run the query, and show the rows, bytes and time of each part.")
    boolean analyze;

    @Option(names = "--quality", description = "Mark the values that have suspect cells behind them.")
    boolean quality;

    @Option(
            names = "--why",
            paramLabel = "ROW,COLUMN",
            description =
                    "List the source cells of one value: its row from 1, as --quality prints it, and its column's name or number.")
    private @Nullable String why;

    @Option(names = "--raw", description = "Read tables as they are stored, without your corrections.")
    boolean raw;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "Stop a statement after 30 (seconds), 500ms, 5m or 2h. 0 is never. Default: the setting.")
    private @Nullable String timeout;

    @Option(names = "--no-pushdown", description = "Let the stores only send columns, and do all else in Weft.")
    boolean noPushdown;

    @Mixin
    private final EngineOptions engine = new EngineOptions();

    @Override
    public void run() {
        if (statement != null
                || file != null
                || why != null
                || output().isPresent()
                || !console().isInteractive()) {
            super.run();
            return;
        }
        SqlOptions options = options();
        try (Weft weft = open()) {
            new Shell(weft, console(), (typed, cancellation) -> print(sql(weft, typed, options, cancellation))).run();
        }
    }

    private Result sql(Weft weft, String text, SqlOptions options, Cancellation cancellation) {
        try (ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
            SqlOptions heard = options.withProgress(progress);
            return quality ? weft.quality(text, heard, cancellation) : weft.sql(text, heard, cancellation);
        }
    }

    private SqlOptions options() {
        SqlOptions options = SqlOptions.DEFAULT
                .withExplain(explain)
                .withAnalyze(analyze)
                .withPushdown(!noPushdown)
                .withRaw(raw)
                .withEngine(engine.choice());
        return fromArguments(() -> timeout == null ? options : options.withTimeout(timeout));
    }

    @Override
    Result rows(Weft weft) {
        List<String> statements = Weft.statements(script());
        if (statements.isEmpty()) {
            throw wrongUsage("There is no statement to run");
        }
        for (int index = 0; index < statements.size() - 1; index++) {
            print(run(weft, statements, index));
        }
        return run(weft, statements, statements.size() - 1);
    }

    @Override
    void checkUsage() {
        if (statement != null && statement.matches("-\\S*")) {
            throw wrongUsage("Unknown option: '" + statement + "'");
        }
        if (statement != null && file != null) {
            throw wrongUsage("Give a statement or -f, not both");
        }
        fromArguments(this::askedCell);
        if ((quality || why != null) && (explain || analyze)) {
            throw wrongUsage(
                    "--quality and --why need the query's rows, so they cannot go with --explain or --analyze");
        }
    }

    private Optional<ResultCell> askedCell() {
        return Optional.ofNullable(why).map(ResultCell::parse);
    }

    private Result run(Weft weft, List<String> statements, int index) {
        try {
            Optional<ResultCell> cell = askedCell().filter(unused -> index == statements.size() - 1);
            if (cell.isPresent()) {
                return weft.why(
                        statements.get(index), cell.get().row(), cell.get().column(), options(), cancellation());
            }
            return sql(weft, statements.get(index), options(), cancellation());
        } catch (WeftException e) {
            if (statements.size() == 1) {
                throw e;
            }
            throw new WeftException(
                    e.code(), "Statement " + (index + 1) + " of " + statements.size() + ": " + e.getMessage(), e);
        }
    }

    private String script() {
        if (statement != null) {
            return statement;
        }
        String origin = file == null ? "Standard input" : file.toString();
        if (file == null && console().isTerminal()) {
            console().tell("Reading SQL from standard input. Ctrl-D ends it.");
        }
        try (InputStream in = file == null ? console().in() : new FileInputStream(file.toFile())) {
            byte[] bytes = in.readNBytes(MAX_SCRIPT_MEBIBYTES << 20);
            if (bytes.length == MAX_SCRIPT_MEBIBYTES << 20) {
                throw new WeftException(
                        ErrorCode.LIMIT_EXCEEDED,
                        origin + " is too long. A script must be under " + MAX_SCRIPT_MEBIBYTES + " MiB.");
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString().replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new WeftException(ErrorCode.UNREADABLE_FILE, origin + " is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new WeftException(ErrorCode.UNREADABLE_FILE, "Cannot read " + e.getMessage() + ".", e);
        }
    }
}
