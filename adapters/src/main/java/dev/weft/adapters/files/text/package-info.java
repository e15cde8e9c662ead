/**
 * Delimited text. {@link dev.weft.adapters.files.text.Sniffer} finds the syntax, {@link
 * dev.weft.adapters.files.text.CsvRows} cuts the text by it, and the package {@code grid} makes a table of the rows.
 */
@NullMarked
package dev.weft.adapters.files.text;

import org.jspecify.annotations.NullMarked;
