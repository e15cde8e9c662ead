/**
 * Finding data and the ways to join it. {@link dev.weft.mediator.discovery.ProfileRun} brings the index up to date;
 * {@link dev.weft.mediator.discovery.Discovery} answers from it.
 */
@NullMarked
package dev.weft.mediator.discovery;

import org.jspecify.annotations.NullMarked;
