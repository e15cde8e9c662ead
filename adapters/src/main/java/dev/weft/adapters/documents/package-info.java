/**
 * Columns for records that nest, as in MongoDB and JSON files. A store shows each record to a
 * {@link dev.weft.adapters.documents.FieldSurvey} through a {@link dev.weft.adapters.documents.Cursor}.
 */
@NullMarked
package dev.weft.adapters.documents;

import org.jspecify.annotations.NullMarked;
