package dev.weft.mediator.view;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * Whether a materialized view's stored rows are what its definition would give now.
 *
 * @param reasons clauses such as "crm.customers changed"; none if it is fresh
 * @param checked when it was last known to be fresh; nothing if it is not built
 */
public record ViewStanding(State state, List<String> reasons, Optional<Instant> checked) {
    private static final int MOST_REASONS = 5;

    static final ViewStanding NOT_BUILT =
            new ViewStanding(State.NOT_BUILT, List.of("it has no stored rows"), Optional.empty());

    /** The states. */
    public enum State {
        FRESH,
        /** Nothing is known to have changed, but something could not be looked at. */
        UNCHECKED,
        STALE,
        NOT_BUILT;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    /** The reasons as one clause. */
    public String why() {
        return reasons.size() <= MOST_REASONS
                ? String.join("; ", reasons)
                : String.join("; ", reasons.subList(0, MOST_REASONS)) + "; and " + (reasons.size() - MOST_REASONS)
                        + " more";
    }

    /** All of it in a sentence. */
    public String describe(String view) {
        String since = checked.filter(time -> state == State.UNCHECKED)
                .map(time -> " since " + time.truncatedTo(ChronoUnit.SECONDS))
                .orElse("");
        return "The materialized view " + view + " is " + state + since + (reasons.isEmpty() ? "" : ": " + why()) + ".";
    }

    /** What whoever reads the stored rows must be told, if anything. */
    Optional<String> note(String view) {
        return state == State.FRESH
                ? Optional.empty()
                : Optional.of(describe(view) + " Its stored rows were read; `weft view refresh` renews them.");
    }
}
