/**
 * What the names of columns and tables say of references. {@link dev.weft.linkage.link.name.Naming} takes off a
 * schema's habitual prefixes, and {@link dev.weft.linkage.link.name.NameWords} compares one name with another.
 */
@NullMarked
package dev.weft.linkage.link.name;

import org.jspecify.annotations.NullMarked;
