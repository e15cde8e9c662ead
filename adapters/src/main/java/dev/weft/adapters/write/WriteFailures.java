package dev.weft.adapters.write;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import org.jspecify.annotations.Nullable;

/** The failures that all stores share. */
public final class WriteFailures {
    public static final String ROLLED_BACK = "Nothing was written.";

    private WriteFailures() {}

    /**
     * The store did not take an update.
     *
     * @param what such as "row 7 of crm.customers"
     * @param outcome a sentence on what became of the other updates
     */
    public static WeftException refused(Object what, String reason, String outcome, @Nullable Throwable cause) {
        return new WeftException(
                ErrorCode.WRITE_FAILED,
                "Cannot write " + what + ": " + reason.replaceFirst("\\.$", "") + ". " + outcome
                        + " Change the correction or the store, and run write-back again.",
                cause);
    }

    /** The store took a value and made another of it. */
    public static WeftException altered(CellUpdate cell) {
        return refused(cell, "the store would not keep '" + cell.to().text() + "' as it is", ROLLED_BACK, null);
    }
}
