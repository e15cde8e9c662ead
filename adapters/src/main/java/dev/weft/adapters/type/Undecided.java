package dev.weft.adapters.type;

/**
 * Marks text from a column whose numbers or dates can be read in two ways. It may be used as text only.
 *
 * @param doubt the column, the cause and the setting that decides it, in whole sentences
 */
public record Undecided(String doubt) {}
