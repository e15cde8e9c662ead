package dev.weft.linkage.profile;

/** A value, as text, and the number of rows that hold it. */
public record ValueCount(String value, long rows) {}
