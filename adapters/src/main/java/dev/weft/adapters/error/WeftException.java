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

    public ErrorCode code() {
        return code;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
