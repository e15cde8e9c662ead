/**
 * The Lucene index of profiles, links, names and values. {@link dev.weft.index.IndexUpdate} writes it and
 * {@link dev.weft.index.IndexSnapshot} reads it; {@code Documents} describes what lies on disk.
 */
@NullMarked
package dev.weft.index;

import org.jspecify.annotations.NullMarked;
