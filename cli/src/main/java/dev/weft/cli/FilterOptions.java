package dev.weft.cli;

import dev.weft.mediator.DiscoveryFilter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that narrow what a discovery command answers. */
final class FilterOptions {
    @Option(names = "--source", paramLabel = "NAME", split = ",", description = "Only tables of these sources.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = "--type",
            paramLabel = "TYPE",
            description = "Only columns of this semantic type, such as email, phone or ip.")
    private @Nullable String type;

    DiscoveryFilter filter() {
        return new DiscoveryFilter(List.copyOf(sources), Optional.ofNullable(type));
    }
}
