package dev.weft.cleaning.entity.forest;

import java.util.List;

/** The way from a tree's root to a leaf, and the chance of a match that the tree gives the pairs that end there. */
public record TreePath(List<Condition> conditions, float chance) {}
