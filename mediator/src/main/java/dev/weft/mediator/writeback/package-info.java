/**
 * Puts corrections into their source, or into copies of its files. Start at
 * {@link dev.weft.mediator.writeback.StoreWriteBack} or {@link dev.weft.mediator.writeback.CopyWriteBack}; both carry out a {@link dev.weft.mediator.writeback.WritePlan}.
 */
@NullMarked
package dev.weft.mediator.writeback;

import org.jspecify.annotations.NullMarked;
