package dev.weft.cleaning.match;

import dev.weft.cleaning.entity.data.ScoredPairs;
import dev.weft.linkage.semantic.TypeLibrary;
import java.util.function.Function;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * A model chooses the candidates and the pairs. It weighs each row against all others, so it must see them all.
 *
 * @param types the semantic types that a column may have
 * @param learner gives every pair of every cluster
 */
public record Learned(ImmutableBitSet fields, TypeLibrary types, Function<Identified, ScoredPairs> learner)
        implements Criterion {}
