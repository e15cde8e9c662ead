package dev.weft.cli;

import dev.weft.mediator.Result;
import dev.weft.mediator.SearchRequest;
import dev.weft.mediator.UsualLimits;
import dev.weft.mediator.Weft;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Unmatched;

@Command(
        name = "search",
        description = "Find tables and columns by their names, comments, values and types.",
        footer =
                "%nExamples:%n  weft search customer email%n  weft search --type email%n  weft search price --range 10..50"
                        + "%n  weft search --schema \"customer name,city,order date\"")
final class SearchCommand extends RowsCommand {
    @Parameters(
            paramLabel = "WORD",
            arity = "0..*",
            description = "Any text. Put -- before words that could be taken for options.")
    List<String> words = new ArrayList<>();

    /** What begins with a dash and is no option. Only with two dashes is it taken for a mistyped one. */
    @Unmatched
    List<String> dashedWords = new ArrayList<>();

    @Option(
            names = "--range",
            paramLabel = "LO..HI",
            description = "Columns with numbers or dates in this range. Either end may be left out.")
    private @Nullable String range;

    @Option(
            names = "--schema",
            paramLabel = "A,B,C",
            description = "Tables, or groups of tables that join, with columns of these names.")
    List<String> schema = new ArrayList<>();

    @Mixin
    FilterOptions filter = new FilterOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = FromOne.class,
            description = "The most matches or groups to show. Default: ${DEFAULT-VALUE}.")
    int limit = UsualLimits.MATCHES;

    @Override
    void checkUsage() {
        for (String word : dashedWords) {
            if (word.matches("--\\p{Alpha}[\\w-]*(=.*)?")) {
                throw wrongUsage("Unknown option: '" + word + "'. To search for it, put -- before it");
            }
        }
        words.addAll(dashedWords);
        if (fromArguments(this::request).isEmpty() && words.isEmpty()) {
            throw wrongUsage("Give a WORD to search for, or a --range, --schema or --type.");
        }
    }

    @Override
    Result rows(Weft weft) {
        return weft.search(request());
    }

    private SearchRequest request() {
        return new SearchRequest(String.join(" ", words), Optional.ofNullable(range), schema, filter.filter(), limit);
    }
}
