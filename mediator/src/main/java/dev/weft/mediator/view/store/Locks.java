package dev.weft.mediator.view.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.common.hash.Hashing;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/**
 * Named locks among threads and processes, which end with their process. Each is one byte of a file. Closing any channel
 * to a file drops all of a process's locks on it, so there is one channel for as long as any is held.
 */
final class Locks {
    private static final Map<Path, Locks> OPEN = new HashMap<>();

    private final Path file;
    private final FileChannel channel;
    private final Map<Long, Lock> held = new HashMap<>();

    private Locks(Path file) throws IOException {
        this.file = file;
        this.channel = FileChannel.open(file, CREATE, READ, WRITE);
    }

    /** Takes a lock among those of a folder, unless it is in another's hands. */
    static Optional<Lock> take(Path folder, String name, boolean shared) {
        synchronized (OPEN) {
            try {
                Path file = Files.createDirectories(folder).toRealPath().resolve("locks");
                Locks locks = OPEN.containsKey(file) ? OPEN.get(file) : new Locks(file);
                OPEN.put(file, locks);
                try {
                    return locks.take(Hashing.sha256().hashString(name, UTF_8).asLong() >>> 2, shared);
                } finally {
                    locks.closeIfIdle();
                }
            } catch (IOException e) {
                throw failure(folder, e);
            }
        }
    }

    private Optional<Lock> take(long position, boolean shared) throws IOException {
        Lock known = held.get(position);
        if (known == null) {
            Optional<Lock> taken =
                    Optional.ofNullable(channel.tryLock(position, 1, shared)).map(Lock::new);
            taken.ifPresent(lock -> held.put(position, lock));
            return taken;
        }
        if (!shared || !known.lock.isShared()) {
            return Optional.empty();
        }
        known.holders++;
        return Optional.of(known);
    }

    private void closeIfIdle() throws IOException {
        if (held.isEmpty()) {
            OPEN.remove(file);
            channel.close();
        }
    }

    private static WeftException failure(Path path, IOException e) {
        return new WeftException(
                ErrorCode.WRITE_FAILED, "Cannot lock " + path + ". Check the disk and its permissions.", e);
    }

    /** Each taker releases it once. */
    final class Lock {
        private final FileLock lock;
        private int holders = 1;

        private Lock(FileLock lock) {
            this.lock = lock;
        }

        void release() {
            synchronized (OPEN) {
                if (--holders > 0) {
                    return;
                }
                held.remove(lock.position());
                try {
                    lock.release();
                    closeIfIdle();
                } catch (IOException e) {
                    throw failure(file, e);
                }
            }
        }
    }
}
