package dev.weft.mediator.view.delta;

/** What a refresh did. */
public sealed interface Outcome {
    /** The view's rows were right already. */
    record Unchanged() implements Outcome {}

    /** Only these rows were computed and written. A row that changed counts in both. */
    record Changed(long added, long removed) implements Outcome {}

    /** All rows were, for a reason that can follow "since". */
    record Rebuilt(String why) implements Outcome {}
}
