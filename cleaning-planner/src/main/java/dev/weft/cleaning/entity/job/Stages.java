package dev.weft.cleaning.entity.job;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.hash.HashCode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.source.Leftovers;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/**
 * A folder of finished stages, each in a file named {@code kind-digest-checksum}. A file gets that name only when it is
 * whole, and is never changed, so processes can share the folder without locks. It is only a cache: a stage that cannot
 * be read is built, and one that cannot be written is built again next time.
 */
final class Stages {
    /** Of each kind: the present one, and the one before it for an undo or for a slower process. */
    private static final int KEPT = 2;

    private static final String PART = ".part";
    private static final Duration ABANDONED_AFTER = Duration.ofMinutes(30);
    private static final Duration BETWEEN_CHECKS = Duration.ofMillis(50);

    /** Threads that want the same stage take turns, or each would need the heap for it. */
    private static final LoadingCache<Path, Lock> TURNS =
            CacheBuilder.newBuilder().weakValues().build(CacheLoader.from(() -> new ReentrantLock()));

    private final Path folder;
    private final Cancellation cancellation;

    Stages(Path folder, Cancellation cancellation) {
        this.folder = folder;
        this.cancellation = cancellation;
    }

    /** The stage of this kind that rests on what the digest sums up. It is built unless it was kept. */
    <T> T get(String kind, HashCode digest, StageFormat<T> format, Supplier<T> build) {
        String name = kind + "-" + digest.toString().substring(0, 32) + "-";
        Lock turn = TURNS.getUnchecked(folder.resolve(name));
        while (!Uninterruptibles.tryLockUninterruptibly(turn, BETWEEN_CHECKS)) {
            cancellation.check();
        }
        try {
            return read(name, format).orElseGet(() -> {
                cancellation.check();
                T value = build.get();
                write(kind, name, value, format);
                return value;
            });
        } finally {
            turn.unlock();
        }
    }

    private <T> Optional<T> read(String name, StageFormat<T> format) {
        try {
            for (Path file : files(name + "*")) {
                if (file.endsWith(name + checksum(file))) {
                    // The time tells which stages are still in use. A folder that is read-only serves all the same.
                    var unused = file.toFile().setLastModified(System.currentTimeMillis());
                    return Optional.of(format.reader().read(file));
                }
                Files.deleteIfExists(file);
            }
            return Optional.empty();
        } catch (IOException missing) {
            return Optional.empty();
        }
    }

    private <T> void write(String kind, String name, T value, StageFormat<T> format) {
        try {
            Files.createDirectories(folder);
            removeOld(kind);
            Path part = Files.createFile(folder.resolve(Leftovers.newName()));
            try {
                format.writer().write(value, part);
                Files.move(part, folder.resolve(name + checksum(part)), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(part);
            }
        } catch (IOException unwritable) {
            // The caller has its value, and a full or read-only disk should not cost it that.
        }
    }

    private void removeOld(String kind) throws IOException {
        List<Path> old = new ArrayList<>();
        files(kind + "-*").stream()
                .map(file -> Map.entry(file, file.toFile().lastModified()))
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .skip(KEPT - 1)
                .forEach(entry -> old.add(entry.getKey()));
        long abandoned = Instant.now().minus(ABANDONED_AFTER).toEpochMilli();
        files("*" + PART).stream()
                .filter(file -> file.toFile().lastModified() < abandoned)
                .forEach(old::add);
        // Some systems will not delete a file that another process has mapped. It goes at a later turn.
        old.forEach(file -> {
            var unused = file.toFile().delete();
        });
    }

    private List<Path> files(String glob) throws IOException {
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, glob)) {
            files.forEach(found::add);
        }
        return found;
    }

    private static String checksum(Path file) throws IOException {
        try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
            in.transferTo(OutputStream.nullOutputStream());
            return Long.toHexString(in.getChecksum().getValue());
        }
    }
}
