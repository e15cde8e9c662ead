package dev.weft.adapters.data;

/**
 * The part of a text cell that a search matched.
 *
 * @param field the name of the cell's column
 * @param start where the part begins, as {@link String#substring} counts
 */
public record Highlight(String field, int start, int end) {}
