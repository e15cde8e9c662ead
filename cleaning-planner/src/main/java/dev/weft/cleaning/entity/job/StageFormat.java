package dev.weft.cleaning.entity.job;

import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** How the value of a stage is written and read again. Only the build that wrote a file reads it, so none has a version. */
record StageFormat<T>(Writer<T, Path> writer, Reader<T> reader) {
    interface Writer<T, O> {
        void write(T value, O to) throws IOException;
    }

    interface Reader<T> {
        T read(Path file) throws IOException;
    }

    static <T> StageFormat<T> ofBytes(Writer<T, DataOutputStream> writer, Function<ByteBuffer, T> reader) {
        return new StageFormat<>(
                (value, file) -> {
                    try (DataOutputStream out =
                            new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file), 1 << 16))) {
                        writer.write(value, out);
                    }
                },
                file -> {
                    try (FileChannel channel = FileChannel.open(file)) {
                        return reader.apply(channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size()));
                    }
                });
    }
}
