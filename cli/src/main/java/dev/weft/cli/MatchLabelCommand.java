package dev.weft.cli;

import dev.weft.mediator.Labeller;
import dev.weft.mediator.Weft;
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

    @Parameters(paramLabel = "NAME", description = MatchCommand.NAME)
    private String name = "";

    @Option(names = "--by", paramLabel = "PERSON", description = MatchCommand.BY)
    private @Nullable String by;

    @Option(names = "--second-opinions", description = MatchCommand.SECOND_OPINIONS)
    private boolean secondOpinions;

    @Override
    public void run() {
        try (Weft weft = open();
                Keystrokes keys = Keystrokes.of(console());
                Dialogue dialogue = new Dialogue(console(), keys, "weft match ask");
                ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
            Labeller labeller = weft.matches(progress, dialogue.leaving()).labeller(name, Optional.ofNullable(by));
            new PairDialogue(console(), dialogue, labeller, progress, secondOpinions).run();
        }
    }
}
