/**
 * How tables refer to each other. {@link dev.weft.linkage.link.LinkFinder} proposes candidates from the profiles,
 * describes each by features, measures those that the classifier finds promising, and picks the foreign keys.
 */
@NullMarked
package dev.weft.linkage.link;

import org.jspecify.annotations.NullMarked;
