package dev.weft.mediator.view.store;

import static java.nio.file.StandardOpenOption.READ;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weft.adapters.inference.FileStamp;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;

/** A Parquet file that never changes. The engine would read many a damaged one without a word, hence the checksum. */
public record Part(String file, long rows, long checksum) {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final long LARGE_BYTES = 1 << 20;

    /** The large files that were found intact, each with its stamp at the time. */
    private static final Cache<List<Object>, Boolean> INTACT =
            CacheBuilder.newBuilder().maximumSize(1000).build();

    static Part of(Path file, long rows) throws IOException {
        return new Part(file.getFileName().toString(), rows, checksum(file));
    }

    boolean isIntactIn(Path folder) {
        try {
            Path path = folder.resolve(file);
            if (Files.size(path) < LARGE_BYTES) {
                return checksum(path) == checksum;
            }
            List<Object> seen = List.of(path, checksum, FileStamp.of(path));
            if (INTACT.getIfPresent(seen) == null && checksum(path) != checksum) {
                return false;
            }
            INTACT.put(seen, true);
            return true;
        } catch (IOException e) {
            return false;
        }
    }

    private static long checksum(Path file) throws IOException {
        CRC32C sum = new CRC32C();
        ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        try (FileChannel channel = FileChannel.open(file, READ)) {
            while (channel.read(buffer.clear()) >= 0) {
                sum.update(buffer.flip());
            }
        }
        return sum.getValue();
    }
}
