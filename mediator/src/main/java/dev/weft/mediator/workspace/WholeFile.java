package dev.weft.mediator.workspace;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.Leftovers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;

/** Writes a file that others see either as it was or complete. */
public final class WholeFile {
    private WholeFile() {}

    /** Fills an empty file that lies beside the target. */
    @FunctionalInterface
    public interface Content {
        void writeTo(Path part) throws IOException;
    }

    /** A file that is replaced keeps its permissions, and a link keeps pointing at it. */
    public static void write(Path file, Content content) {
        write(file, content, true);
        Leftovers.sweep(file.toAbsolutePath().resolveSibling("."));
    }

    /** Does not wait for the disk, so a power cut may leave the file damaged. Its readers must allow for that. */
    public static void writeToCache(Path file, Content content) {
        write(file, content, false);
    }

    private static void write(Path file, Content content, boolean durable) {
        try {
            boolean replacing = Files.exists(file);
            if (replacing && !Files.isRegularFile(file)) {
                throw new IOException("it is not a plain file");
            }
            Path target = replacing ? file.toRealPath() : file.toAbsolutePath();
            Path part = Files.createFile(target.resolveSibling(Leftovers.newName()));
            try (FileChannel channel = FileChannel.open(part, WRITE)) {
                if (replacing && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(part, Files.getPosixFilePermissions(target));
                }
                content.writeTo(part);
                if (durable) {
                    channel.force(true);
                }
                Files.move(part, target, ATOMIC_MOVE);
                if (durable) {
                    syncFolder(target);
                }
            } finally {
                Files.deleteIfExists(part);
            }
        } catch (IOException e) {
            throw FileFailure.writing(file, e);
        } catch (UncheckedIOException e) {
            throw new WeftException(ErrorCode.WRITE_FAILED, "Cannot write " + file + ": " + e.getMessage() + ".", e);
        }
    }

    /** A new name outlasts a power cut only once its folder is on disk. */
    private static void syncFolder(Path file) {
        try (FileChannel folder = FileChannel.open(file.resolveSibling("."))) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows and some network file systems cannot sync a folder.
        }
    }
}
