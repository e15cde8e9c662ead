package dev.weft.linkage.profile;

/** A pattern or a word, and the share of a column's values that have it, counted by rows. */
public record Share(String text, double share) {}
