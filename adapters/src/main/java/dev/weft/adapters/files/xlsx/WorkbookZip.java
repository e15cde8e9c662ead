package dev.weft.adapters.files.xlsx;

import com.google.common.io.ByteStreams;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.files.format.TableFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLStreamException;

/** The zip file that a workbook is, held to a limit on what it unpacks to. */
final class WorkbookZip implements AutoCloseable {
    private static final long MEGABYTE = 1 << 20;
    private static final long MOST_BYTES = 1024 * MEGABYTE;

    /** For each part but the sheets, since those are held in memory. */
    private static final long MOST_HELD_BYTES = 256 * MEGABYTE;

    private final TableFile file;
    private final ZipFile zip;

    WorkbookZip(TableFile file) throws IOException {
        this.file = file;
        file.open().close();
        try {
            this.zip = new ZipFile(file.path().toFile());
        } catch (ZipException e) {
            throw file.unreadable("it is not an xlsx workbook. It may be cut short, have a password, or be in the older"
                    + " xls format. Save it again as xlsx, with no password.");
        }
        if (zip.stream().mapToDouble(entry -> (double) entry.getSize()).sum() > MOST_BYTES) {
            zip.close();
            throw tooLarge("it unpacks to more than " + MOST_BYTES / MEGABYTE + " MB");
        }
    }

    /** Unpacks all without parsing it, which is far quicker, to find a part that is larger than it claims. */
    void measure(Cancellation cancellation) throws IOException {
        for (ZipEntry entry : Collections.list(zip.entries())) {
            cancellation.check();
            try (InputStream bytes = zip.getInputStream(entry)) {
                if (ByteStreams.exhaust(ByteStreams.limit(bytes, Math.max(0, entry.getSize()) + 1)) > entry.getSize()) {
                    throw tooLarge(
                            "it unpacks to more than it declares, and so may pass " + MOST_BYTES / MEGABYTE + " MB");
                }
            }
        }
    }

    /** A part that is read into memory. */
    Xml held(String name) throws IOException, XMLStreamException {
        if (entry(name).getSize() > MOST_HELD_BYTES) {
            throw tooLarge("its part " + name + " unpacks to more than " + MOST_HELD_BYTES / MEGABYTE + " MB");
        }
        return streamed(name, MOST_HELD_BYTES);
    }

    /** A part, which breaks off after so many bytes or after those that it declares. */
    Xml streamed(String name, long mostBytes) throws IOException, XMLStreamException {
        ZipEntry entry = entry(name);
        return new Xml(ByteStreams.limit(zip.getInputStream(entry), Math.max(0, Math.min(mostBytes, entry.getSize()))));
    }

    /** Writes one part anew from the old. */
    interface Rewrite {
        void run(InputStream from, OutputStream to) throws XMLStreamException;
    }

    /** Copies all parts as they are, but for one. */
    void copy(Path target, String name, Rewrite rewrite) throws IOException, XMLStreamException {
        String rewritten = entry(name).getName();
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            OutputStream buffered = new BufferedOutputStream(out);
            for (ZipEntry entry : Collections.list(zip.entries())) {
                ZipEntry copy = new ZipEntry(entry.getName());
                copy.setTime(entry.getTime());
                out.putNextEntry(copy);
                try (InputStream bytes = zip.getInputStream(entry)) {
                    if (entry.getName().equals(rewritten)) {
                        rewrite.run(bytes, buffered);
                    } else {
                        bytes.transferTo(buffered);
                    }
                }
                buffered.flush();
            }
        }
    }

    private ZipEntry entry(String name) throws IOException {
        ZipEntry entry = zip.getEntry(name);
        if (entry != null) {
            return entry;
        }
        return zip.stream()
                .filter(other -> other.getName().replace('\\', '/').equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> new IOException("it is not a whole workbook, as it has no " + name));
    }

    private WeftException tooLarge(String problem) {
        return new WeftException(
                ErrorCode.LIMIT_EXCEEDED,
                file.unreadable(problem + ", which is Weft's limit for a workbook. Save its sheets as CSV.")
                        .getMessage());
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}
