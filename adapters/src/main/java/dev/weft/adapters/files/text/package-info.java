/**
 * Delimited text. {@link dev.weft.adapters.files.text.CsvSurvey} reads all of a file once to settle a layout, by which
 * it is then read.
 */
@NullMarked
package dev.weft.adapters.files.text;

import org.jspecify.annotations.NullMarked;
