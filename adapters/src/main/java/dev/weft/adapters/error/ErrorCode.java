package dev.weft.adapters.error;

/** The kind of a failure. The HTTP API reports it by name. */
public enum ErrorCode {
    SYNTAX_ERROR(true),
    UNKNOWN_SOURCE(true),
    UNKNOWN_TABLE(true),
    UNKNOWN_COLUMN(true),
    AMBIGUOUS_NAME(true),
    ALREADY_EXISTS(true),
    /** The statement parses, but its names, types or clauses do not fit together. */
    INVALID_QUERY(true),
    INVALID_ARGUMENT(true),
    NOT_SUPPORTED(true),
    /** The caller lacks the right to do this. */
    FORBIDDEN(true),
    LIMIT_EXCEEDED(true),
    /** A value stopped the query: a division by zero, an overflow, text that is not a number. */
    BAD_VALUE(true),
    NOT_PROFILED(true),
    CANCELLED(true),
    TIMEOUT(true),
    SOURCE_UNREACHABLE(false),
    LOGIN_FAILED(false),
    SOURCE_FAILED(false),
    UNREADABLE_FILE(false),
    /** A table no longer fits the schema that was planned on. The source has forgotten it, so a new plan helps. */
    SCHEMA_CHANGED(false),
    BAD_WORKSPACE(false),
    WRITE_FAILED(false),
    ENGINE_FAILED(false);

    private final boolean callersMistake;

    ErrorCode(boolean callersMistake) {
        this.callersMistake = callersMistake;
    }

    /** Whether the caller can mend this by asking differently. */
    public boolean isCallersMistake() {
        return callersMistake;
    }
}
