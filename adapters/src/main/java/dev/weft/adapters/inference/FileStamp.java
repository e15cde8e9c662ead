package dev.weft.adapters.inference;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;

/** Tells whether a file has changed, without reading it. */
public final class FileStamp {
    /** File times advance in ticks of up to this length, so two writes in one tick get the same time. */
    private static final Duration TICK = Duration.ofMillis(20);

    /** The tick of a file system that keeps only whole seconds. */
    private static final Duration COARSE_TICK = Duration.ofSeconds(2);

    private FileStamp() {}

    /** Text that differs after any later write to the file. */
    public static String of(Path file) throws IOException {
        BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
        // Copying tools restore the time of modification, but cannot set the time of the inode's change.
        FileTime changed = file.getFileSystem().supportedFileAttributeViews().contains("unix")
                ? (FileTime) Files.getAttribute(file, "unix:ctime")
                : attributes.lastModifiedTime();
        Duration tick = changed.toInstant().get(ChronoField.NANO_OF_SECOND) == 0 ? COARSE_TICK : TICK;
        Duration age = Duration.between(changed.toInstant(), Instant.now());
        if (age.abs().compareTo(tick) < 0) {
            Uninterruptibles.sleepUninterruptibly(tick.minus(age));
        }
        return attributes.size() + " " + attributes.lastModifiedTime() + " " + changed + " " + attributes.fileKey();
    }
}
