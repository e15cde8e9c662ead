/** What Weft needs of a cluster that runs plans in place of its own engine. Start at {@link dev.weft.adapters.cluster.Cluster}. */
@NullMarked
package dev.weft.adapters.cluster;

import org.jspecify.annotations.NullMarked;
