package dev.weft.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A folder that is deleted after a benchmark. */
public record Scratch(Path folder) implements AutoCloseable {
    public Scratch() throws IOException {
        this(Files.createTempDirectory("weft-benchmark"));
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
