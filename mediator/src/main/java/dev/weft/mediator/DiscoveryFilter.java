package dev.weft.mediator;

import dev.weft.mediator.history.Activity;
import java.util.List;
import java.util.Optional;

/**
 * What a discovery command keeps to, as the user typed it.
 *
 * @param sources none means all
 * @param type a semantic type, a family of them, or a role
 */
public record DiscoveryFilter(List<String> sources, Optional<String> type) {
    public static final DiscoveryFilter NONE = new DiscoveryFilter(List.of(), Optional.empty());

    /** A command with this filter, for the activity log. */
    Activity activity(String command, List<String> arguments, int limit) {
        return Activity.of(command, arguments)
                .withAll("source", sources)
                .withAny("type", type)
                .with("limit", limit);
    }
}
