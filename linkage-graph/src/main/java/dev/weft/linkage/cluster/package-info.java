/** Parts of plans that do much in one scan, since a cluster reads the store again for each. */
@NullMarked
package dev.weft.linkage.cluster;

import org.jspecify.annotations.NullMarked;
