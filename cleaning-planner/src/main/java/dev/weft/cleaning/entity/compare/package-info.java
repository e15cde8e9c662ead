/**
 * Turns pairs of records into numbers. {@link dev.weft.cleaning.entity.compare.Alignment} says which columns
 * correspond, and {@link dev.weft.cleaning.entity.compare.PairFeatures} chooses and computes what is measured on them.
 */
@NullMarked
package dev.weft.cleaning.entity.compare;

import org.jspecify.annotations.NullMarked;
