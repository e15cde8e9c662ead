package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.Labeller;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Saves answers that are given with the command. */
abstract class MatchVoteCommand extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = MatchCommand.NAME)
    private String name = "";

    @Option(names = "--by", paramLabel = "PERSON", description = MatchCommand.BY)
    private @Nullable String by;

    abstract Result save(Labeller labeller);

    @Override
    final Result change(Weft weft) {
        return save(weft.matches(Progress.NONE, cancellation()).labeller(name, Optional.ofNullable(by)));
    }

    @Command(
            name = "answer",
            description = "Save the answers of a worksheet, all or none.",
            footer = "%nExample:%n  weft match answer same pairs.xlsx")
    static final class Answer extends MatchVoteCommand {
        @Parameters(index = "1", paramLabel = "FILE", description = "The worksheet, as CSV or xlsx.")
        private Path file = Path.of("");

        @Override
        Result save(Labeller labeller) {
            return labeller.answerWorksheet(file);
        }
    }

    @Command(name = "say", description = "Answer on one pair.", footer = "%nExample:%n  weft match say same 17 204 no")
    static final class Say extends MatchVoteCommand {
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
