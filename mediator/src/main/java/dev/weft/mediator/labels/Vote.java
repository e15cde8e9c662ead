package dev.weft.mediator.labels;

import org.jspecify.annotations.Nullable;

/** @param same null takes the person's earlier answer back */
public record Vote(Pair pair, String by, @Nullable Boolean same) {}
