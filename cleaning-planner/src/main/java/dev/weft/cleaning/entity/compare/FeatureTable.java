package dev.weft.cleaning.entity.compare;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A byte for each feature of each pair, which are known by their places in {@link PairFeatures#list} and in the list of
 * pairs. Its file holds the number of features and of pairs in four bytes each, and then the bytes feature by feature.
 */
public final class FeatureTable {
    /** The code of the value 1. */
    public static final int FULL = 254;

    /** The code of a feature that a missing value leaves unknown. */
    public static final int MISSING = 255;

    private static final int HEADER = 2 * Integer.BYTES;

    private final ByteBuffer[] columns;
    private final int size;

    private FeatureTable(ByteBuffer[] columns, int size) {
        this.columns = columns;
        this.size = size;
    }

    /** The table of these codes, given feature by feature. */
    public static FeatureTable of(List<byte[]> columns) {
        return new FeatureTable(
                columns.stream().map(ByteBuffer::wrap).toArray(ByteBuffer[]::new), columns.get(0).length);
    }

    /** A table that was {@linkplain #write written}. It takes no room on the heap. */
    public static FeatureTable map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            ByteBuffer header = channel.map(FileChannel.MapMode.READ_ONLY, 0, HEADER);
            int features = header.getInt();
            int size = header.getInt();
            if (features <= 0 || size < 0 || channel.size() != HEADER + (long) features * size) {
                throw new IOException(file + " is not a whole table of features");
            }
            ByteBuffer[] columns = new ByteBuffer[features];
            for (int feature = 0; feature < features; feature++) {
                columns[feature] = channel.map(FileChannel.MapMode.READ_ONLY, HEADER + (long) feature * size, size);
            }
            return new FeatureTable(columns, size);
        }
    }

    public void write(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, StandardOpenOption.TRUNCATE_EXISTING)) {
            drain(
                    ByteBuffer.allocate(HEADER)
                            .putInt(columns.length)
                            .putInt(size)
                            .flip(),
                    channel);
            for (ByteBuffer column : columns) {
                drain(column.duplicate(), channel);
            }
        }
    }

    /** The number of pairs. */
    public int size() {
        return size;
    }

    /** The number of features. */
    public int width() {
        return columns.length;
    }

    /** From 0 to {@link #FULL}, or {@link #MISSING}. */
    public int code(int feature, int pair) {
        return Byte.toUnsignedInt(columns[feature].get(pair));
    }

    /** The codes of all of a pair's features. */
    public int[] codes(int pair) {
        return IntStream.range(0, width()).map(feature -> code(feature, pair)).toArray();
    }

    /** From 0 to 1, or NaN if it is missing. */
    public float value(int feature, int pair) {
        int code = code(feature, pair);
        return code == MISSING ? Float.NaN : (float) code / FULL;
    }

    static byte encode(float value) {
        return (byte) (Float.isNaN(value) ? MISSING : Math.round(Math.max(0, Math.min(1, value)) * FULL));
    }

    private static void drain(ByteBuffer bytes, FileChannel channel) throws IOException {
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }
}
