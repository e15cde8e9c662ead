package dev.weft.cleaning.entity.judge;

/**
 * Whether to go on labelling.
 *
 * @param words a sentence or two for the user
 */
public record Advice(Kind kind, String words) {
    /** Why to go on, or to stop. */
    public enum Kind {
        MORE_WILL_HELP,
        MORE_WILL_NOT_HELP,
        BUDGET_SPENT,
        NOTHING_TO_ASK
    }
}
