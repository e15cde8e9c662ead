package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find tables and columns by their names, comments and values.",
        footer = "%nExample:%n  weft search customer email")
final class SearchCommand extends RowsCommand {
    @Parameters(paramLabel = "WORD", arity = "1..*", description = "Any text. Put -- before a word that starts with -.")
    List<String> words = new ArrayList<>();

    @Option(names = "--limit", paramLabel = "N", description = "The most matches to show. Default: ${DEFAULT-VALUE}.")
    int limit = Weft.USUAL_MATCHES;

    @Override
    Result rows(Weft weft) {
        return weft.search(String.join(" ", words), limit);
    }
}
