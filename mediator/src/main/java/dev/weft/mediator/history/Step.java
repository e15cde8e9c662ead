package dev.weft.mediator.history;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;

/**
 * One saved change.
 *
 * @param id counts from 1
 * @param parent the step that the branch pointed at when this one was made, or 0
 */
public record Step(long id, long parent, String author, Instant time, Change change) {
    public String kind() {
        return kindOf(change.getClass());
    }

    /** Whether it lies beside the branches, and holds on all. */
    public boolean isPin() {
        return change instanceof Change.PinKey;
    }

    /** Whether it only says if another step is in force. */
    public boolean isUndoOrRedo() {
        return change instanceof Change.Undo || change instanceof Change.Redo;
    }

    static String kindOf(Class<?> type) {
        return type.getAnnotation(JsonTypeName.class).value();
    }
}
