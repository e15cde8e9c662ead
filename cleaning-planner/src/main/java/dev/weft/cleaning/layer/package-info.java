/**
 * A table as the user reads it: its stored values, then corrections, then rules, then the repairs of {@code WITH CLEANING}. Start at
 * {@link dev.weft.cleaning.layer.Layered}.
 *
 * <p>Any plan must give the answer of cleaning everything first, which {@code CleaningLawTest} checks on random cases.
 */
@NullMarked
package dev.weft.cleaning.layer;

import org.jspecify.annotations.NullMarked;
