package dev.weft.benchmarks.cleaning;

/** A cell of a {@link DirtyTable}, by places that count from 0. */
record Cell(int row, int column) {}
