package dev.weft.cli;

import dev.weft.mediator.MatchRequest;
import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "create",
        description = "Find the duplicates in one table, or the links between two.",
        footer = "%nExample:%n  weft match create same crm.customers lake.leads --ignore created")
final class MatchCreateCommand extends ChangeCommand {
    @Parameters(index = "0", paramLabel = "NAME", description = "A name for the match, under which SQL can read it.")
    private String name = "";

    @Parameters(index = "1..2", arity = "1..2", paramLabel = "TABLE", description = "A table or view.")
    private List<String> tables = List.of();

    @Option(
            names = "--cardinality",
            paramLabel = "KIND",
            description = "one-to-one, one-to-many, many-to-one or many-to-many. Weft works it out unless you say.")
    private @Nullable String cardinality;

    @Option(names = "--compare", paramLabel = "LEFT=RIGHT", split = ",", description = "Columns that correspond.")
    private List<String> compared = List.of();

    @Option(
            names = "--ignore",
            paramLabel = "COLUMN",
            split = ",",
            description = "Columns that say nothing of what a row stands for.")
    private List<String> ignored = List.of();

    @Option(
            names = "--key",
            paramLabel = "COLUMNS",
            description = "The columns that give a row its id. Give it twice if the tables differ.")
    private List<String> keys = List.of();

    @Option(names = "--budget", paramLabel = "N", description = "The most pairs to ask about.")
    private @Nullable Integer budget;

    @Option(names = "--seed", paramLabel = "N", description = "For all that is drawn at random.")
    private @Nullable Integer seed;

    @Option(names = "--replace", description = "Change a match of this name. Its labels stay.")
    private boolean replaces;

    @Override
    void checkUsage() {
        fromArguments(this::request);
    }

    @Override
    Result change(Weft weft) {
        try (ProgressDisplay progress = ProgressDisplay.ofLongStages(console())) {
            return weft.matches(progress, cancellation()).create(request());
        }
    }

    @Override
    public void run() {
        super.run();
        console()
                .tell("`weft match show " + name + "` lists the pairs, and `weft match label " + name
                        + "` asks about the doubtful ones.");
    }

    private MatchRequest request() {
        return new MatchRequest(
                name,
                tables,
                Optional.ofNullable(cardinality),
                compared,
                ignored,
                keys,
                Optional.ofNullable(budget),
                Optional.ofNullable(seed),
                replaces);
    }
}
