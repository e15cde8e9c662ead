package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Matches;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "match",
        description = "Find the rows that stand for one thing, and learn from your answers.",
        synopsisSubcommandLabel = "COMMAND",
        footer =
                "%nExamples:%n  weft match create same crm.customers lake.leads%n  weft match label same%n  weft match show same",
        subcommands = {
            MatchCreateCommand.class,
            MatchCommand.Show.class,
            MatchLabelCommand.class,
            MatchAskCommand.class,
            MatchVoteCommand.Answer.class,
            MatchVoteCommand.Say.class,
            MatchCommand.Why.class,
            MatchCommand.Status.class,
            MatchCommand.Labels.class,
            MatchCommand.All.class
        })
final class MatchCommand {
    static final String NAME = "The match.";
    static final String LEFT = "The id of a row of the first table.";
    static final String RIGHT = "The id of a row of the second table, or of the same one.";
    static final String BY = "Who answers. Each person has one vote on a pair. The default is your login.";
    static final String SECOND_OPINIONS = "Ask what others have answered, in place of new pairs.";

    /** Prints rows of one match, and shows the progress of what must be learned first. */
    abstract static class OfOne extends RowsCommand {
        @Parameters(index = "0", paramLabel = "NAME", description = NAME)
        String name = "";

        abstract Result rows(Matches matches);

        @Override
        final Result rows(Weft weft) {
            try (ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
                return rows(weft.matches(progress, cancellation()));
            }
        }
    }

    @Command(
            name = "show",
            description = "List the pairs, after learning from new answers.",
            footer = "%nExample:%n  weft match show same --columns -o pairs.xlsx")
    static final class Show extends OfOne {
        @Option(names = "--columns", description = "Add the columns of both rows.")
        private boolean columns;

        @Option(names = "--doubts", description = "List the pairs that are probably wrong, or wrongly missing.")
        private boolean doubts;

        @Override
        Result rows(Matches matches) {
            return doubts ? matches.doubts(name) : matches.show(name, columns);
        }
    }

    @Command(
            name = "why",
            description = "Show why two rows match or do not, column by column.",
            footer = "%nExample:%n  weft match why same 17 204")
    static final class Why extends OfOne {
        @Parameters(index = "1", paramLabel = "LEFT", description = LEFT)
        private String left = "";

        @Parameters(index = "2", paramLabel = "RIGHT", description = RIGHT)
        private String right = "";

        @Override
        Result rows(Matches matches) {
            return matches.why(name, left, right);
        }
    }

    @Command(
            name = "status",
            description = "Show what is compared, what was found, and how good that probably is.",
            footer = "%nExample:%n  weft match status same")
    static final class Status extends OfOne {
        @Override
        Result rows(Matches matches) {
            return matches.status(name);
        }
    }

    @Command(
            name = "labels",
            description = "List the answers, who gave them, and whether they apply.",
            footer = "%nExample:%n  weft match labels same")
    static final class Labels extends OfOne {
        @Override
        Result rows(Matches matches) {
            return matches.labels(name);
        }
    }

    @Command(name = "list", description = "List the matches.", footer = "%nExample:%n  weft match list")
    static final class All extends RowsCommand {
        @Override
        Result rows(Weft weft) {
            return weft.matches(Progress.NONE, cancellation()).list();
        }
    }
}
