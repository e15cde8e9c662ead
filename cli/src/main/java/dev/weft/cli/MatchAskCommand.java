package dev.weft.cli;

import dev.weft.adapters.data.Progress;
import dev.weft.mediator.AskOptions;
import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ask",
        description = "Write questions as a worksheet. It is CSV unless it goes to a terminal.",
        footer =
                "%nFill in the column answer: yes, no, or nothing to skip.%n%nExample:%n  weft match ask same --count 30 -o pairs.xlsx")
final class MatchAskCommand extends WorksheetCommand {
    @Parameters(paramLabel = "NAME", description = MatchCommand.NAME)
    private String name = "";

    @Option(names = "--count", paramLabel = "N", description = "How many questions. Default: ${DEFAULT-VALUE}.")
    private int count = UsualLimits.PAIR_QUESTIONS;

    @Option(names = "--by", paramLabel = "PERSON", description = "Whom it is for.")
    private @Nullable String by;

    @Option(names = "--second-opinions", description = MatchCommand.SECOND_OPINIONS)
    private boolean secondOpinions;

    @Option(
            names = "--except",
            paramLabel = "FILE",
            description = "Leave out the questions of a worksheet that is still out.")
    private List<Path> others = List.of();

    @Override
    void checkUsage() {
        fromArguments(this::options);
    }

    @Override
    Optional<Path> keepUnsaved(Weft weft, Path file) {
        return weft.matches(Progress.NONE, cancellation())
                .labeller(name, Optional.empty())
                .keepUnsaved(file);
    }

    @Override
    Result rows(Weft weft) {
        try (ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
            return weft.matches(progress, cancellation())
                    .labeller(name, Optional.ofNullable(by))
                    .worksheet(options(), others);
        }
    }

    private AskOptions options() {
        return new AskOptions(count, secondOpinions, List.of());
    }
}
