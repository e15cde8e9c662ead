/**
 * The views: how each stands and what it is built from, refreshing them, and dropping them.
 * Start at {@link dev.weft.web.page.views.ViewsPage}.
 */
@NullMarked
package dev.weft.web.page.views;

import org.jspecify.annotations.NullMarked;
