package dev.weft.mediator.view.store;

import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32C;

/** A Parquet file that never changes. The engine would read many a damaged one without a word, hence the checksum. */
public record Part(String file, long rows, long checksum) {
    private static final int BUFFER_BYTES = 1 << 16;

    static Part of(Path file, long rows) throws IOException {
        return new Part(file.getFileName().toString(), rows, checksum(file));
    }

    boolean isIntactIn(Path folder) {
        try {
            return checksum(folder.resolve(file)) == checksum;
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
