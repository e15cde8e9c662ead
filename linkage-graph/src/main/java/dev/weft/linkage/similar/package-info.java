/**
 * What is alike: columns by their values and names, and tables by their columns and rows. Start at {@link
 * dev.weft.linkage.similar.LightLinks} and {@link dev.weft.linkage.similar.TableLinks}.
 *
 * <p>What is equal forms a group, whose first member by name leads it. Each other member has one link, to the leader,
 * and only these links score 1. The leader holds the links to other groups, so a thousand equal columns cost a thousand
 * links. {@link dev.weft.linkage.similar.Kin} unfolds them for any member.
 */
@NullMarked
package dev.weft.linkage.similar;

import org.jspecify.annotations.NullMarked;
