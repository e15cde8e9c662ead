/**
 * Finds cells that may be wrong. Each {@link dev.weft.cleaning.detect.Detector} looks for one kind of error, and says
 * what it found as plans.
 */
@NullMarked
package dev.weft.cleaning.detect;

import org.jspecify.annotations.NullMarked;
