package dev.weft.linkage.profile;

/**
 * Receives each distinct value of a table's columns once, as text, while the table is profiled. For a text column with
 * very many values, it receives their distinct stretches between spaces instead. Nothing is left out,
 * but of a column that a cluster {@linkplain Profiler#isAbridged abridges}.
 */
@FunctionalInterface
public interface ValueSink {
    void accept(String column, String value);

    /** Hears that values of the table were left out. */
    default void abridged() {}
}
