package dev.weft.linkage.link.model;

import java.util.Locale;

/**
 * What speaks for or against an inclusion being a foreign key. Each feature runs from 0 to 1. The first ten follow Rostin
 * and others, "A machine learning approach to foreign key discovery", which Data Civilizer builds on.
 */
public enum Feature {
    /** How many different values find their key. */
    DISTINCT,
    /** The share of the key's values that are referred to. */
    COVERAGE,
    /** How far another table's column is named after the referring column's table, and lies in that column. */
    REFERENCED,
    /** In how many other keys the values lie. */
    OTHER_KEYS,
    /** How many other columns lie in the key. */
    OTHER_COLUMNS,
    /** How far the columns are named after the key or its table. */
    NAME,
    /** How far the values differ in length from the key's. */
    LENGTH_DIFFERENCE,
    /** The share of a numeric key's range that lies outside the column's. */
    OUT_OF_RANGE,
    /** Whether the columns are named like references to anything. */
    REFERENCE_NAME,
    /** The referring table's size against the key's: a half if they are equal. */
    SIZE_RATIO,

    /** The rows that find no key, as a share of the most that an inclusion may have. */
    DANGLING,
    /** How far a column is named after the key's table. */
    TABLE_NAME,
    /** How far it is so named, and like a reference, and leads to the key by which another table is known. */
    PLAIN_REFERENCE,
    /** Whether the name is that of a count, a measure or a part of a date. */
    QUANTITY_NAME,
    /** Whether the name is a role, such as owner or parent, that the key's table can fill. */
    ROLE_NAME,
    /** Whether the name says nothing, as {@code c7}. */
    OPAQUE_NAME,
    /** How unlikely the values are to lie in the key by chance: high for text, none for a counter. */
    RARITY,
    /** The share of rows that stay at the very start of a counter, as small quantities do. */
    LOW_END,
    /** How far the key is the one by which its table is known. */
    KEY_RANK,
    /** Whether the referring column is the identifier of its own table. */
    OWN_KEY,
    /** Whether the referring column has no value twice. */
    UNIQUE,
    /** Whether it numbers its rows without gaps. */
    COUNTER,
    /** Whether a table refers to itself. */
    SELF,
    /** Whether it does, and some rows refer to nothing. */
    ROOTS,
    /** Whether the tables lie in different stores or schemas. */
    APART,
    /** Whether the key has several columns. */
    COMPOUND,
    /** How far some part of a compound key has neither a fitting name nor rare values. */
    WEAK_PART,
    /** By how much the column is better named after another key that holds it. */
    BETTER_NAMED,
    /** How many more of its rows lie in another key of the same table, as a share of a tenth. */
    BETTER_INCLUDED,
    /** By how much it covers more of another key. */
    BETTER_COVERED,
    /** By how much another column of its table is better named after the key's table. */
    TAKEN,
    /** How far all of the key refers on to other tables. */
    KEY_REFERS,
    /** How far no column of another table is named after the key's table. */
    UNCLAIMED,
    /** Whether unique text meets a column of its own name that is no main key, as between two lists of the same people. */
    NAMESAKE;

    /** The name in a model's file. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
