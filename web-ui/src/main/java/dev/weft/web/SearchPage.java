package dev.weft.web;

import java.util.List;

/**
 * What the search page shows. It is public for the sake of its compiled template.
 *
 * @param hits best first
 * @param problem why the search failed, or ""
 */
public record SearchPage(String words, List<Hit> hits, List<String> notes, String problem) {
    /** A column, or with no pieces for it a whole table. */
    public record Hit(List<Piece> table, List<Piece> column, double score, List<Piece> why) {}

    /** A part of a text, which the search matched or did not. */
    public record Piece(String text, boolean isMatch) {}

    /** A hit's score as a percentage of the best one. */
    public long strength(Hit hit) {
        return Math.round(100 * hit.score() / hits.get(0).score());
    }
}
