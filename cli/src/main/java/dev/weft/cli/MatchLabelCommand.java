package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Format;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.Matches;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "label",
        description = "Say of some pairs whether they are the same, one key each.",
        footer = "%nEach answer is saved at once, so you can leave and come back.%n%nExample:%n  weft match label same")
final class MatchLabelCommand extends Subcommand {
    private static final String BY = "Who answers. Each person has one vote on a pair. The default is your login.";
    private static final String SECOND = "Ask what others have answered, in place of new pairs.";

    @Parameters(paramLabel = "NAME", description = MatchCommand.NAME)
    private String name = "";

    @Option(names = "--by", paramLabel = "PERSON", description = BY)
    private @Nullable String by;

    @Option(names = "--second-opinions", description = SECOND)
    private boolean secondOpinions;

    @Override
    public void run() {
        try (Weft weft = open();
                Keys keys = Keys.of(console());
                Dialogue dialogue = new Dialogue(console(), keys, "weft match ask");
                ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
            Labeller labeller = weft.matches(progress, dialogue.leaving()).labeller(name, Optional.ofNullable(by));
            new PairDialogue(console(), dialogue, labeller, progress, secondOpinions).run();
        }
    }

    @Command(
            name = "ask",
            description = "Write questions as a worksheet. It is CSV unless it goes to a terminal.",
            footer =
                    "%nFill in the column answer: yes, no, or nothing to skip.%n%nExample:%n  weft match ask same --count 30 -o pairs.xlsx")
    static final class Ask extends MatchCommand.OfOne {
        @Option(names = "--count", paramLabel = "N", description = "How many questions. The default is 20.")
        private int count = 20;

        @Option(names = "--by", paramLabel = "PERSON", description = "Whom it is for.")
        private @Nullable String by;

        @Option(names = "--second-opinions", description = SECOND)
        private boolean secondOpinions;

        @Option(
                names = "--except",
                paramLabel = "FILE",
                description = "Leave out the questions of a worksheet that is still out.")
        private List<Path> others = List.of();

        @Override
        void checkUsage() {
            if (count < 1) {
                throw wrongUsage("--count must be a number above 0");
            }
        }

        @Override
        Optional<Path> keepUnsaved(Weft weft, Path file) {
            return weft.matches(Progress.NONE, cancellation())
                    .labeller(name, Optional.empty())
                    .keepUnsaved(file);
        }

        @Override
        Format usualFormat() {
            return console().printsToTerminal() ? Format.TABLE : Format.CSV;
        }

        @Override
        Result rows(Matches matches) {
            return matches.labeller(name, Optional.ofNullable(by))
                    .worksheet(new AskOptions(count, secondOpinions, List.of()), others);
        }
    }

    /** Saves answers that are given with the command. */
    abstract static class Saving extends Subcommand {
        @Parameters(index = "0", paramLabel = "NAME", description = MatchCommand.NAME)
        private String name = "";

        @Option(names = "--by", paramLabel = "PERSON", description = BY)
        private @Nullable String by;

        abstract Result save(Labeller labeller);

        @Override
        public void run() {
            try (Weft weft = open()) {
                Matches matches = weft.matches(Progress.NONE, cancellation());
                console().show(save(matches.labeller(name, Optional.ofNullable(by))), Format.TABLE);
            }
        }
    }

    @Command(
            name = "answer",
            description = "Save the answers of a worksheet, all or none.",
            footer = "%nExample:%n  weft match answer same pairs.xlsx")
    static final class Answer extends Saving {
        @Parameters(index = "1", paramLabel = "FILE", description = "The worksheet, as CSV or xlsx.")
        private Path file = Path.of("");

        @Override
        Result save(Labeller labeller) {
            return labeller.answerWorksheet(file);
        }
    }

    @Command(name = "say", description = "Answer on one pair.", footer = "%nExample:%n  weft match say same 17 204 no")
    static final class Say extends Saving {
        @Parameters(index = "1", paramLabel = "LEFT", description = MatchCommand.LEFT)
        private String left = "";

        @Parameters(index = "2", paramLabel = "RIGHT", description = MatchCommand.RIGHT)
        private String right = "";

        @Parameters(index = "3", paramLabel = "ANSWER", description = "yes, no, or withdraw to take your answer back.")
        private String answer = "";

        @Override
        Result save(Labeller labeller) {
            return labeller.say(left, right, answer);
        }
    }
}
