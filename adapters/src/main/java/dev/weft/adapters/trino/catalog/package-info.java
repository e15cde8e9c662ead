/** What a cluster's catalogs hold, and how each native type is read as one of Weft's. Start at {@code TrinoCatalog}. */
@NullMarked
package dev.weft.adapters.trino.catalog;

import org.jspecify.annotations.NullMarked;
