package dev.weft.mediator;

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
}
