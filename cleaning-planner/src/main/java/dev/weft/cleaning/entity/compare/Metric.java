package dev.weft.cleaning.entity.compare;

import java.util.Locale;

/** The ways to compare two values. Each gives from 0 to 1, and more for values that are more alike. */
public enum Metric {
    /** The cosine of character trigrams, weighted by their rarity. */
    TRIGRAMS,
    /** The share of one value's trigrams that the other has, for the value of which that is more. */
    TRIGRAMS_CONTAINED,
    /** The cosine of words, weighted by their rarity. */
    WORDS,
    WORDS_CONTAINED,
    /** How rare the rarest shared word is. */
    RAREST_WORD,
    /** One less the edit distance, as a share of the length. */
    SPELLING,
    /** The cosine of runs of digits, weighted by their rarity. */
    NUMBERS,
    NUMBERS_CONTAINED,
    /** The length of the longest model number of one value that the other holds. */
    SHARED_CODE,
    /** The spelling of the two most alike model numbers. */
    NEAREST_CODE,
    /** The lesser number as a share of the greater. */
    RATIO,
    /** Falls with the logarithm of the difference, in units or days. */
    NEARNESS;

    String words() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
