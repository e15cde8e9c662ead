/** What detectors, learned edits and matching all know of how people write. Start at {@link dev.weft.cleaning.text.Respellings}. */
@NullMarked
package dev.weft.cleaning.text;

import org.jspecify.annotations.NullMarked;
