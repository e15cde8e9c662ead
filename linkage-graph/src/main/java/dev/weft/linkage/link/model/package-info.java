/**
 * The classifier that tells foreign keys from inclusions that hold by chance: its {@link
 * dev.weft.linkage.link.model.Feature features}, and the trained weights. The learners live with the benchmarks.
 */
@NullMarked
package dev.weft.linkage.link.model;

import org.jspecify.annotations.NullMarked;
