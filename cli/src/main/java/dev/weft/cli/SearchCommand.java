package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find tables and columns by their names, comments, values and types.",
        footer = "%nExamples:%n  weft search customer email%n  weft search --type email")
final class SearchCommand extends RowsCommand {
    @Parameters(paramLabel = "WORD", arity = "0..*", description = "Any text. Put -- before a word that starts with -.")
    List<String> words = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Only columns of this semantic type, such as email, phone or ip.")
    private @Nullable String type;

    @Option(names = "--limit", paramLabel = "N", description = "The most matches to show. Default: ${DEFAULT-VALUE}.")
    int limit = Weft.USUAL_MATCHES;

    @Override
    Result rows(Weft weft) {
        if (words.isEmpty() && type == null) {
            throw wrongUsage("Give a WORD to search for, or a --type.");
        }
        return weft.search(String.join(" ", words), Optional.ofNullable(type), limit);
    }
}
