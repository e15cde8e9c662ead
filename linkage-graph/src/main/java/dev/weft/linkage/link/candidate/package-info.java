/**
 * What may refer to what, from profiles alone. {@link dev.weft.linkage.link.candidate.CandidateFinder} proposes links
 * without comparing all pairs, and {@link dev.weft.linkage.link.candidate.FeatureExtractor} describes them.
 */
@NullMarked
package dev.weft.linkage.link.candidate;

import org.jspecify.annotations.NullMarked;
