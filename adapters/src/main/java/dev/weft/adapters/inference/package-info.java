/**
 * Types for the columns of stores that do not enforce any: files, SQLite and MongoDB. A store shows every value of a
 * column to a {@link dev.weft.adapters.inference.Tally}, keeps the {@link dev.weft.adapters.inference.InferredType} in
 * a {@link dev.weft.adapters.inference.SchemaCache}, and later reads values through it. Text that people
 * wrote goes to a {@link dev.weft.adapters.inference.TextTally}, which also settles its {@link
 * dev.weft.adapters.inference.Notation}.
 */
@NullMarked
package dev.weft.adapters.inference;

import org.jspecify.annotations.NullMarked;
