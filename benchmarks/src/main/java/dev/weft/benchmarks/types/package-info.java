/** The speed of semantic types: finding them, and joining on them. */
@NullMarked
package dev.weft.benchmarks.types;

import org.jspecify.annotations.NullMarked;
