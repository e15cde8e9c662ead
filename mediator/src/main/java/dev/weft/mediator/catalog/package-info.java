/**
 * Which table or view a name means ({@link dev.weft.mediator.catalog.Catalog}), and a table's rows under its
 * corrections ({@link dev.weft.mediator.catalog.Readings}), both as one job sees them.
 */
@NullMarked
package dev.weft.mediator.catalog;

import org.jspecify.annotations.NullMarked;
