package dev.weft.mediator.view.delta;

/** What is known of a table since a view was last refreshed. */
public enum InputChange {
    /** Its source, its corrections, its rules and all that those read are as they were. */
    NONE,
    /** Its source is as it was. */
    CORRECTIONS,
    /** Anything may have changed. */
    UNKNOWN
}
