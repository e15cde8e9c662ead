/** The formulas of data quality that need no scores. Start at {@link dev.weft.cleaning.measure.Timeliness}. */
@NullMarked
package dev.weft.cleaning.measure;

import org.jspecify.annotations.NullMarked;
