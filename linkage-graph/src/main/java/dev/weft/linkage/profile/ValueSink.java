package dev.weft.linkage.profile;

/**
 * Receives each distinct value of a table's columns once, as text, while the table is profiled. For a text column with
 * very many values, it receives their distinct stretches between spaces instead. No word is ever left out.
 */
@FunctionalInterface
public interface ValueSink {
    void accept(String column, String value);
}
