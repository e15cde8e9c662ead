package dev.weft.adapters.error;

import org.jspecify.annotations.Nullable;

/** A failure whose message says what failed, where, and what to do. It never holds a password. */
public class WeftException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public WeftException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public WeftException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.code = code;
    }

    public static WeftException invalidArgument(String message) {
        return new WeftException(ErrorCode.INVALID_ARGUMENT, message);
    }

    public ErrorCode code() {
        return code;
    }

    /** For work that carries on after a failure, which it must not once it was cancelled or ran out of time. */
    public void rethrowIfStopped() {
        if (code == ErrorCode.CANCELLED || code == ErrorCode.TIMEOUT) {
            throw this;
        }
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
