/** What the stages of a learned match hand each other. Start at {@link dev.weft.cleaning.entity.data.Corpus}. */
@NullMarked
package dev.weft.cleaning.entity.data;

import org.jspecify.annotations.NullMarked;
