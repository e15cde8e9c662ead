/**
 * A folder of files, or one file, as a source. {@link dev.weft.adapters.files.FileSource} finds the tables. For a CSV
 * file, {@link dev.weft.adapters.files.CsvSurvey} reads all of it once to settle a layout, by which it is then read.
 */
@NullMarked
package dev.weft.adapters.files;

import org.jspecify.annotations.NullMarked;
