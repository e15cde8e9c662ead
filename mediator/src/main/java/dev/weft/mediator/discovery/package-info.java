/**
 * Finding data and the ways to join it.
 *
 * <p>{@link dev.weft.mediator.discovery.ProfileRun} brings the index up to date. Each command that asks it has one class,
 * such as {@link dev.weft.mediator.discovery.Search} or {@link dev.weft.mediator.discovery.LinkListing}, which reads it
 * through an {@link dev.weft.mediator.discovery.Inquiry}. Behind {@link dev.weft.mediator.discovery.Paths}, start at
 * {@code PathChoice}: it estimates each {@code JoinPath}, has the best measured, and ranks them.
 */
@NullMarked
package dev.weft.mediator.discovery;

import org.jspecify.annotations.NullMarked;
