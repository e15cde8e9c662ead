package dev.weft.adapters.write;

import dev.weft.adapters.data.Cancellation;
import java.util.List;
import java.util.Optional;

/** Changes rows where they are stored, on a connection of its own. */
public non-sealed interface StoreWriter extends Writable.Writer {
    /** Why the store cannot take this update, if that is known without trying. It only reads. */
    Optional<String> refusal(RowUpdate update, Cancellation cancellation);

    /** The update in the store's language, for a person to read. */
    String statement(RowUpdate update);

    /**
     * Makes each update that finds exactly one row with its identity and old values, and reports the others as
     * skipped. A failure undoes all, or says that it could not.
     *
     * @param beforeCommit runs once, before anything lasts. If it throws, nothing is written.
     */
    void write(List<RowUpdate> updates, WriteReport report, Runnable beforeCommit, Cancellation cancellation);
}
