/** What a table holds: counts, keys and value sketches. Start at {@link dev.weft.linkage.profile.Profiler}. */
@NullMarked
package dev.weft.linkage.profile;

import org.jspecify.annotations.NullMarked;
