package dev.weft.cleaning.match;

import org.apache.calcite.util.ImmutableBitSet;

/** What makes two rows a pair: an expression that the user wrote, or a model. */
public sealed interface Criterion permits Similarity, Learned {
    /** The columns that are read, among the left row's followed by the right row's. */
    ImmutableBitSet fields();
}
