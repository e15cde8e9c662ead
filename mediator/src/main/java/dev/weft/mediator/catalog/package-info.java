/** Which table or view a name means. Start at {@link dev.weft.mediator.catalog.Catalog}. */
@NullMarked
package dev.weft.mediator.catalog;

import org.jspecify.annotations.NullMarked;
