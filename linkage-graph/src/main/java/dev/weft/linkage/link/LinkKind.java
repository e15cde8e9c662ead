package dev.weft.linkage.link;

import java.util.Locale;

/** What an edge of the linkage graph claims. */
public enum LinkKind {
    /** The columns refer to the key: the store says so, or it is their likeliest meaning. */
    FOREIGN_KEY,
    /** Nearly all values occur in the key, but the columns are not taken to refer to it. */
    INCLUSION,
    /** The column's values occur in the key once both are in their semantic type's normal form. */
    SAME,
    /** The column's addresses lie in the blocks of one column, or between those of two. */
    MEMBER_OF,
    /** The first table holds every row of the second. */
    SUBSUMES,
    /** The tables have many columns that are alike. */
    SIMILAR_STRUCTURE,
    /** The columns share many values, or one lies mostly in the other. */
    SIMILAR_VALUES,
    /** The columns are named alike. */
    SIMILAR_NAME,
    /** A match pairs rows of the two tables. */
    MATCH;

    /** Whether tables can be joined by such a link. */
    public boolean joins() {
        return isEquality() || isTyped() || this == MATCH;
    }

    /** Whether rows join where their columns are equal. */
    public boolean isEquality() {
        return this == FOREIGN_KEY || this == INCLUSION;
    }

    /** Whether a quick profile finds such links. */
    public boolean isLight() {
        return this == SIMILAR_VALUES || this == SIMILAR_NAME;
    }

    /** Whether the columns are compared by their semantic type. */
    public boolean isTyped() {
        return this == SAME || this == MEMBER_OF;
    }

    /** The name that users see and type. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
