package dev.weft.adapters.source;

/** A source's answer to a plan. A source never accepts what it then fails to translate. */
public sealed interface Pushdown {
    Pushdown REFUSED = new Refused();

    static Pushdown of(Fragment fragment, boolean exact) {
        return exact ? new Exact(fragment) : new Superset(fragment);
    }

    /** The fragment gives the plan's rows. */
    record Exact(Fragment fragment) implements Pushdown {}

    /**
     * The fragment gives the plan's rows and perhaps more, because a filter was only narrowed down. Only a plan with
     * nothing but projections and filters above that filter can have this answer. Weft filters again.
     */
    record Superset(Fragment fragment) implements Pushdown {}

    /** Weft must do some of the plan itself. */
    record Refused() implements Pushdown {}
}
