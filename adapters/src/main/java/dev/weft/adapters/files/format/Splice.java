package dev.weft.adapters.files.format;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Text that takes the place of a file's characters from {@code start} to before {@code end}. */
public record Splice(long start, long end, String text) {
    /** Copies a file with these parts replaced. Those that start at one place keep their order. */
    public static void copy(TableFile file, Charset encoding, List<Splice> splices, Path target) throws IOException {
        try (Reader in = new BufferedReader(new InputStreamReader(file.open(), encoding.newDecoder()));
                OutputStream bytes = Files.newOutputStream(target);
                Writer out = new BufferedWriter(new OutputStreamWriter(
                        TableFile.isPacked(file.path().toString()) ? new GZIPOutputStream(bytes) : bytes,
                        encoding.newEncoder()))) {
            char[] buffer = new char[8192];
            long at = 0;
            for (Splice splice : splices.stream()
                    .sorted(Comparator.comparingLong(Splice::start))
                    .toList()) {
                while (at < splice.start) {
                    int read = in.read(buffer, 0, (int) Math.min(buffer.length, splice.start - at));
                    if (read < 0) {
                        throw new IOException(file.path() + " changed while it was copied");
                    }
                    out.write(buffer, 0, read);
                    at += read;
                }
                out.write(splice.text);
                at += in.skip(splice.end - splice.start);
            }
            in.transferTo(out);
        }
    }
}
