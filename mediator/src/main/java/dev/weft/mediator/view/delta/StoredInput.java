package dev.weft.mediator.view.delta;

import dev.weft.mediator.view.store.Snapshot;

/** A leaf of a plan that reads a materialized view. A refresh finds out by itself how that has changed. */
public interface StoredInput {
    Snapshot snapshot();
}
