/**
 * Materialized views: what each was built from, whether that still holds, and the order of a refresh.
 *
 * <p>While a view is bound, a {@link dev.weft.mediator.view.Recording} notes each thing that it reads together with a
 * mark of that thing's state. A view is fresh if all those marks are still the same, which {@link
 * dev.weft.mediator.view.Checker} finds out without binding anything. Start there, and at {@link
 * dev.weft.mediator.view.Refresher}.
 */
@NullMarked
package dev.weft.mediator.view;

import org.jspecify.annotations.NullMarked;
