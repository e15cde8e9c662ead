package dev.weft.web.jdbc;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Turn;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One caller's statements, and the result that each has. Closing a cursor may wait, so no lock is held for it. */
final class CallerConnection {
    static final int MOST_STATEMENTS = 256;

    private final Caller owner;
    private final InstantSource clock;
    private final Map<Integer, String> statements = new HashMap<>();
    private final Map<Integer, OpenResult> cursors = new HashMap<>();
    private int lastId;
    private Instant lastUsed;
    private boolean isClosed;
    private boolean autoCommits = true;
    private boolean hasChanges;

    CallerConnection(Caller owner, InstantSource clock) {
        this.owner = owner;
        this.clock = clock;
        this.lastUsed = clock.instant();
    }

    /** Counts as a use. */
    synchronized void admit(Caller caller) {
        if (!caller.name().equals(owner.name()) || caller.mayWrite() != owner.mayWrite()) {
            throw new WeftException(ErrorCode.FORBIDDEN, "This connection was opened by someone else.");
        }
        lastUsed = clock.instant();
    }

    synchronized Instant lastUsed() {
        return lastUsed;
    }

    /** Returns the new statement's id. The SQL is empty unless it is prepared. */
    synchronized int create(String sql) {
        if (statements.size() >= MOST_STATEMENTS) {
            throw new WeftException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The connection has " + MOST_STATEMENTS + " open statements, the most that it may. Close some.");
        }
        statements.put(++lastId, sql);
        return lastId;
    }

    synchronized Optional<String> sql(int statement) {
        return Optional.ofNullable(statements.get(statement));
    }

    /** Gives a statement a new cursor, which is stopped at once if the statement was closed meanwhile. */
    OpenResult newCursor(int statement, Turn turn) {
        OpenResult cursor = new OpenResult(turn, clock);
        OpenResult unwanted;
        synchronized (this) {
            unwanted = !isClosed && statements.containsKey(statement) ? cursors.put(statement, cursor) : cursor;
        }
        if (unwanted != null) {
            unwanted.close();
        }
        return cursor;
    }

    synchronized Optional<OpenResult> cursor(int statement) {
        return Optional.ofNullable(cursors.get(statement));
    }

    void close(int statement) {
        OpenResult cursor;
        synchronized (this) {
            statements.remove(statement);
            cursor = cursors.remove(statement);
        }
        if (cursor != null) {
            cursor.close();
        }
    }

    /** Ends the results that nobody reads, and tells whether any is left. */
    boolean expireResults() {
        boolean anyLeft = false;
        for (OpenResult cursor : cursors()) {
            anyLeft |= !cursor.expire();
        }
        return anyLeft;
    }

    void close() {
        synchronized (this) {
            isClosed = true;
        }
        cursors().forEach(OpenResult::close);
    }

    private synchronized List<OpenResult> cursors() {
        return List.copyOf(cursors.values());
    }

    synchronized void setAutoCommit(boolean isOn) {
        autoCommits = isOn;
        hasChanges &= !isOn;
    }

    synchronized void noteChange() {
        hasChanges = !autoCommits;
    }

    synchronized void commit() {
        hasChanges = false;
    }

    /** Pools and tools roll back as a habit, so it fails only where the caller would be misled. */
    synchronized void rollback() {
        if (hasChanges) {
            hasChanges = false;
            throw new WeftException(
                    ErrorCode.NOT_SUPPORTED,
                    "Weft has no transactions: each CREATE and DROP took effect at once. Undo takes one back.");
        }
    }
}
