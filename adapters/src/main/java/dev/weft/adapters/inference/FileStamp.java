package dev.weft.adapters.inference;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Tells whether a file has changed, without reading it. */
public final class FileStamp {
    /** File times advance in ticks of up to this length, so two writes in one tick get the same time. */
    private static final Duration TICK = Duration.ofMillis(20);

    private FileStamp() {}

    /** Text that differs after any later write to the file. */
    public static String of(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        // Copying tools restore the time of modification, but cannot set the time of the inode's change.
        FileTime changed = file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? (FileTime) Files.getAttribute(file, "unix:ctime")
                : attributes.lastModifiedTime();
        if (Duration.between(changed.toInstant(), Instant.now()).abs().compareTo(TICK) < 0) {
            LockSupport.parkNanos(TICK.toNanos());
        }
        return attributes.size() + " " + attributes.lastModifiedTime() + " " + changed;
    }
}
