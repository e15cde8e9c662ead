/**
 * Answering searches and questions about links from the index.
 *
 * <p>Each command has one class, such as {@link dev.weft.mediator.discovery.Search} or
 * {@link dev.weft.mediator.discovery.LinkListing}, which reads the index through an
 * {@link dev.weft.mediator.discovery.Inquiry}.
 */
@NullMarked
package dev.weft.mediator.discovery;

import org.jspecify.annotations.NullMarked;
