package dev.weft.mediator;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * How a query is answered, as a tree whose rows flow from the leaves to the root.
 *
 * @param earlier what cleaning read and kept before the rest could be planned; it is known only after a run
 * @param notes what concerns no single step
 * @param run present if the query was run to be measured
 */
public record QueryPlan(Step root, List<Step> earlier, List<String> notes, Optional<Run> run) {
    /** Who does a step. */
    public enum Kind {
        STORE,
        CLEANING,
        ENGINE
    }

    /**
     * One box of the tree.
     *
     * @param title a source's name, or the work in a word or two
     * @param code what a store is sent, or what the engine computes; it may be ""
     * @param figures what a run measured
     */
    public record Step(
            Kind kind, String title, String code, List<String> notes, List<String> figures, List<Step> inputs) {}

    /** What the whole query gave and took. */
    public record Run(long rows, Duration time) {}
}
