/**
 * A folder of files, or one file, as a source. {@link dev.weft.adapters.files.FileSource} finds the tables.
 */
@NullMarked
package dev.weft.adapters.files;

import org.jspecify.annotations.NullMarked;
