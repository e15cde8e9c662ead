/**
 * What the names of columns and tables say of references. {@link dev.weft.linkage.link.name.Naming} takes off a
 * schema's habitual prefixes, and each {@link dev.weft.linkage.link.name.NameWords} compares itself with others.
 */
@NullMarked
package dev.weft.linkage.link.name;

import org.jspecify.annotations.NullMarked;
