/**
 * The Lucene index of profiles, links, names and values. {@link dev.weft.index.IndexUpdate} writes it and
 * {@link dev.weft.index.IndexSnapshot} reads it; {@code Documents} describes what lies on disk.
 *
 * <p>A search starts at {@link dev.weft.index.Finder}. {@code KeywordSearch}, {@code RangeSearch} and
 * {@code CoverSearch} retrieve; {@code HitRanking} scores and explains the words that were found.
 */
@NullMarked
package dev.weft.index;

import org.jspecify.annotations.NullMarked;
