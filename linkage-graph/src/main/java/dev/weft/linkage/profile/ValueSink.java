package dev.weft.linkage.profile;

/** Receives each distinct value of a table's columns once, as text, while the table is profiled. */
@FunctionalInterface
public interface ValueSink {
    void accept(String column, String value);
}
