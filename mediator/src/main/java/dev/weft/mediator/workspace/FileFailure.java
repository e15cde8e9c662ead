package dev.weft.mediator.workspace;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Says why a file could not be written or read. */
final class FileFailure {
    private FileFailure() {}

    static WeftException writing(Path file, IOException e) {
        return new WeftException(ErrorCode.WRITE_FAILED, "Cannot write " + file + ": " + reason(e) + ".", e);
    }

    /** For one of the workspace's own files. */
    static WeftException reading(Path file, IOException e) {
        return new WeftException(ErrorCode.BAD_WORKSPACE, "Cannot read " + file + ": " + reason(e) + ".", e);
    }

    /** The file system's exceptions often hold only a path, and say the cause by their class. */
    private static String reason(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "its folder does not exist";
        }
        if (e instanceof AccessDeniedException) {
            return "permission denied";
        }
        if (e instanceof FileSystemException failure) {
            return failure.getReason() == null ? "a file is in the way" : failure.getReason();
        }
        return String.valueOf(e.getMessage());
    }
}
