package dev.weft.mediator.history;

import org.jspecify.annotations.Nullable;

/**
 * What one person said of two rows. The names of the components are part of the history's format.
 *
 * @param same whether they stand for one thing; null takes the person's earlier answer back
 */
public record PairAnswer(String by, @Nullable Boolean same, Row left, Row right) {
    /**
     * A row as it was seen.
     *
     * @param input the table, view or query that it is of
     * @param key what its id is made of, as in "declared(id)"
     * @param marks hashes of its cells, by which it is known again if ids change
     */
    public record Row(String input, String key, String id, String marks) {}

    /** The answer in one word. */
    public String word() {
        return same == null ? "withdrawn" : same ? "yes" : "no";
    }
}
