package dev.weft.cleaning.match;

import java.util.List;

/** One way to choose the pairs that are compared. */
public sealed interface Pass {
    /** The pass of a match that names none. */
    Pass ALL_PAIRS = new Blocking(List.of(), List.of());

    List<Key> keys();

    /** The keys as they were typed. */
    List<String> written();

    /** The clause that declares it. */
    String title();

    /** Rows whose keys are all equal, and so not NULL. */
    record Blocking(List<Key> keys, List<String> written) implements Pass {
        @Override
        public String title() {
            return keys.isEmpty() ? "all pairs" : "BLOCK BY (" + String.join(", ", written) + ")";
        }
    }

    /** Rows fewer than {@code window} places apart in the order of the keys. A row whose first key is NULL has no place. */
    record Neighbourhood(List<Key> keys, List<String> written, int window) implements Pass {
        public static final int WIDEST = 500;

        @Override
        public String title() {
            return "SORT BY (" + String.join(", ", written) + ") WINDOW " + window;
        }
    }
}
