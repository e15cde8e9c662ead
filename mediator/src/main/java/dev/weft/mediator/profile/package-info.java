/**
 * Bringing the index up to date. Start at {@link dev.weft.mediator.profile.ProfileRun}: it profiles the tables that
 * {@code Freshness} finds changed, has {@code Linking} renew their links, and then scores their cells.
 */
@NullMarked
package dev.weft.mediator.profile;

import org.jspecify.annotations.NullMarked;
