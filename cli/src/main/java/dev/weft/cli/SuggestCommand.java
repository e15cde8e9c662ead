package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suggest",
        description = "Find earlier workflows on similar tables, and offer their steps.",
        footer = "%nExamples:%n  weft suggest lake.clients%n  weft suggest lake.clients --script 1 -o clients.weft")
final class SuggestCommand extends ScriptCommand {
    @Parameters(paramLabel = "QUERY", description = "SQL, or the name of a table or view.")
    String query = "";

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "The most workflows to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.WORKFLOWS;

    @Option(
            names = "--script",
            paramLabel = "RANK",
            converter = FromOne.class,
            description = "Write this one as a script for `weft run`.")
    private @Nullable Integer rank;

    @Override
    public void run() {
        Integer chosen = rank;
        if (chosen == null) {
            super.run();
        } else {
            writeScript(workflows -> workflows.suggestedScript(query, chosen));
        }
    }

    @Override
    Result rows(Weft weft) {
        return weft.workflows(cancellation()).suggest(query, limit);
    }
}
