/**
 * One file with all of a workspace that cannot be worked out again, and the way back from it. Start at
 * {@link dev.weft.mediator.backup.Backups}.
 */
@NullMarked
package dev.weft.mediator.backup;

import org.jspecify.annotations.NullMarked;
