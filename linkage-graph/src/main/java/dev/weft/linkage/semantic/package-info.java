/**
 * What values mean: addresses, zip codes, countries and so on. Start at {@link dev.weft.linkage.semantic.SemanticType}.
 * {@link dev.weft.linkage.semantic.TypeInference} gives a column its type, and
 * {@link dev.weft.linkage.semantic.Operations} compares values by it.
 */
@NullMarked
package dev.weft.linkage.semantic;

import org.jspecify.annotations.NullMarked;
