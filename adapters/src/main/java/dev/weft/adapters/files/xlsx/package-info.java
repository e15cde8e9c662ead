/** Excel's workbooks. Start at {@link dev.weft.adapters.files.xlsx.SheetFormat}. */
@NullMarked
package dev.weft.adapters.files.xlsx;

import org.jspecify.annotations.NullMarked;
