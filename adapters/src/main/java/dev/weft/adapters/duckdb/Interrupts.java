package dev.weft.adapters.duckdb;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.concurrent.locks.Lock;
import org.duckdb.DuckDBConnection;

/**
 * Interrupts what a connection is computing. The driver's {@code Statement.cancel} does nothing once a result has begun
 * to stream, though the engine works on, so this calls what that method calls.
 */
final class Interrupts {
    private Interrupts() {}

    static void send(DuckDBConnection connection) {
        try {
            Field guard = DuckDBConnection.class.getDeclaredField("connRefLock");
            Method interrupt = DuckDBConnection.class.getDeclaredMethod("interrupt");
            guard.setAccessible(true);
            interrupt.setAccessible(true);
            Lock lock = (Lock) guard.get(connection);
            lock.lock();
            try {
                interrupt.invoke(connection);
            } finally {
                lock.unlock();
            }
        } catch (InvocationTargetException alreadyClosed) {
            // Then there is nothing to interrupt.
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This DuckDB driver cannot be interrupted", e);
        }
    }
}
