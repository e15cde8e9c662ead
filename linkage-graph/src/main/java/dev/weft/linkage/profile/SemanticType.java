package dev.weft.linkage.profile;

import java.util.Locale;

/** What a column's values stand for, beyond how they are stored. */
public enum SemanticType {
    /** Names a row, of this table or another. */
    IDENTIFIER,
    /** One of a few labels that repeat. */
    CATEGORY,
    /** Sentences. */
    FREE_TEXT,
    /** Short text of many different values, such as names. */
    TEXT,
    NUMBER,
    /** A date, a time of day or both. */
    TIME,
    /** Yes or no. */
    FLAG,
    /** No values, or ones that Weft does not look into. */
    UNKNOWN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
