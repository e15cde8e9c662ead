/** What a file format must do to give tables. Start at {@link dev.weft.adapters.files.format.TableFormat}. */
@NullMarked
package dev.weft.adapters.files.format;

import org.jspecify.annotations.NullMarked;
