/**
 * How tables refer to each other. {@link dev.weft.linkage.link.LinkFinder} proposes candidates, measures them, describes
 * each by features, scores those, and picks the foreign keys.
 */
@NullMarked
package dev.weft.linkage.link;

import org.jspecify.annotations.NullMarked;
