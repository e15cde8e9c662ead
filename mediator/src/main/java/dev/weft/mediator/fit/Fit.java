package dev.weft.mediator.fit;

import org.jspecify.annotations.Nullable;

/**
 * Whether one thing that the user decided fits the sources as they are now.
 *
 * @param kind "link", "correction", "confirmation", "label", or the kind of a definition
 * @param why the reason, unless it is kept
 */
record Fit(String kind, String name, State state, @Nullable String why) {
    enum State {
        STALE,
        /** A source did not answer. */
        UNCHECKED,
        KEPT
    }

    static Fit kept(String kind, String name) {
        return new Fit(kind, name, State.KEPT, null);
    }

    static Fit stale(String kind, String name, String why) {
        return new Fit(kind, name, State.STALE, why);
    }
}
