package dev.weft.adapters.source;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import org.jspecify.annotations.Nullable;

/** The failures that every database can have, in the same words. A reason is given without its full stop. */
public final class SourceFailures {
    private SourceFailures() {}

    public static WeftException unreachable(SourceConfig source, String why, @Nullable Throwable cause) {
        return new WeftException(
                ErrorCode.SOURCE_UNREACHABLE, "Cannot reach the source " + source + ": " + why + ".", cause);
    }

    public static WeftException loginRefused(SourceConfig source, String why, @Nullable Throwable cause) {
        return new WeftException(
                ErrorCode.LOGIN_FAILED, "Cannot log in to the source " + source + ": " + why + ".", cause);
    }

    /** A value stopped a query in the store. */
    public static WeftException badValue(SourceConfig source, String why, Throwable cause) {
        return new WeftException(ErrorCode.BAD_VALUE, "In " + source.name() + ": " + why + ".", cause);
    }

    public static WeftException other(SourceConfig source, String why, @Nullable Throwable cause) {
        return new WeftException(ErrorCode.SOURCE_FAILED, "The source " + source + " failed: " + why + ".", cause);
    }
}
