package dev.weft.cleaning.entity.data;

/** What people said of two records, after any vote. The left has the lesser number. */
public record Label(int left, int right, boolean same) {}
