/** Parquet, which DuckDB reads. Start at {@link dev.weft.adapters.files.parquet.ParquetFormat}. */
@NullMarked
package dev.weft.adapters.files.parquet;

import org.jspecify.annotations.NullMarked;
