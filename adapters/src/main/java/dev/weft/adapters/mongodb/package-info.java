/**
 * MongoDB as a source. Start at {@link dev.weft.adapters.mongodb.MongoSource}. {@link
 * dev.weft.adapters.mongodb.DocumentSurvey} finds a collection's columns, {@link dev.weft.adapters.mongodb.PipelineWriter}
 * translates a plan, and {@link dev.weft.adapters.mongodb.DocumentReader} turns the answer's bytes into rows.
 */
@NullMarked
package dev.weft.adapters.mongodb;

import org.jspecify.annotations.NullMarked;
