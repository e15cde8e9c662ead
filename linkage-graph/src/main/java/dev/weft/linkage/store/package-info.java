/** Where profiles and links are kept. Start at {@link dev.weft.linkage.store.GraphStore}. */
@NullMarked
package dev.weft.linkage.store;

import org.jspecify.annotations.NullMarked;
