package dev.weft.cleaning.entity.data;

/** How many partners a record can have, from the left input to the right. Within one input it is always many to many. */
public enum Cardinality {
    ONE_TO_ONE,
    /** A left record may have several right ones, and a right record at most one left. */
    ONE_TO_MANY,
    MANY_TO_ONE,
    MANY_TO_MANY;

    /** Whether a right record has at most one left partner. */
    public boolean hasOneLeft() {
        return this == ONE_TO_ONE || this == ONE_TO_MANY;
    }

    /** Whether a left record has at most one right partner. */
    public boolean hasOneRight() {
        return this == ONE_TO_ONE || this == MANY_TO_ONE;
    }
}
