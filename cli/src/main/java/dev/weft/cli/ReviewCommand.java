package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "review",
        description = "Check the source cells that matter most to a query, one key each.",
        customSynopsis = {
            "weft review QUERY --budget N",
            "       weft review ask QUERY --budget N [-o FILE]",
            "       weft review answer FILE"
        },
        footer = "%nEach answer is saved at once, so you can leave and come back.%n%nExample:%n"
                + "  weft review 'SELECT city, count(*) FROM crm.customers GROUP BY 1' --budget 30",
        subcommands = {ReviewCommand.Ask.class, ReviewCommand.Answer.class})
final class ReviewCommand extends Subcommand {
    private static final String QUERY = "SQL, or the name of a table or view.";
    private static final String BUDGET = "How much to spend. A check costs 1 unless weft.yaml says otherwise.";

    // What a command requires, picocli would also require before its subcommands.
    @Parameters(paramLabel = "QUERY", arity = "0..1", description = QUERY)
    private @Nullable String query;

    @Option(names = "--budget", paramLabel = "N", description = BUDGET)
    private @Nullable Double budget;

    @Override
    public void run() {
        if (query == null || budget == null) {
            throw wrongUsage("Give a query and a budget, as in `weft review crm.customers --budget 30`");
        }
        checkBudget(this, budget);
        try (Weft weft = open();
                Keystrokes keys = Keystrokes.of(console())) {
            new ReviewDialogue(console(), keys).run(weft, query, budget);
        }
    }

    private static void checkBudget(Subcommand command, double budget) {
        if (!Double.isFinite(budget) || budget <= 0) {
            throw command.wrongUsage("--budget must be a number above 0");
        }
    }

    @Command(
            name = "ask",
            description = "Write the questions as a worksheet. It is CSV unless it goes to a terminal.",
            footer = "%nFill in the column answer: the right value (the same value confirms it), NULL for none, or"
                    + " nothing to skip.%n%nExample:%n  weft review ask crm.customers --budget 30 -o check.xlsx")
    static final class Ask extends WorksheetCommand {
        @Parameters(paramLabel = "QUERY", description = QUERY)
        private String query = "";

        @Option(names = "--budget", paramLabel = "N", required = true, description = BUDGET)
        private double budget;

        @Override
        void checkUsage() {
            checkBudget(this, budget);
        }

        @Override
        Optional<Path> keepUnsaved(Weft weft, Path file) {
            return weft.reviewKeepUnsaved(file, cancellation());
        }

        @Override
        Result rows(Weft weft) {
            return weft.reviewAsk(query, budget, cancellation());
        }
    }

    @Command(
            name = "answer",
            description = "Save the answers of a worksheet, all or none.",
            footer = "%nExample:%n  weft review answer check.xlsx")
    static final class Answer extends ChangeCommand {
        @Parameters(paramLabel = "FILE", description = "The worksheet, as CSV or xlsx.")
        private Path file = Path.of("");

        @Override
        Result change(Weft weft) {
            return weft.reviewAnswer(file, cancellation());
        }
    }
}
