/** The formulas of data quality that need no scores. */
@NullMarked
package dev.weft.cleaning.measure;

import org.jspecify.annotations.NullMarked;
