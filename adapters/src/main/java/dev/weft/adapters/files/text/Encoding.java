package dev.weft.adapters.files.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.weft.adapters.files.format.TableFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.stream.IntStream;

/** Finds the encoding of a text file. */
final class Encoding {
    private static final int SAMPLE_BYTES = 64 * 1024;

    private Encoding() {}

    static Charset of(TableFile file) {
        try (InputStream bytes = file.open()) {
            CharsetMatch match = new CharsetDetector().setText(sample(bytes)).detect();
            if (match == null || !Charset.isSupported(match.getName())) {
                throw file.unreadable(new IOException("its encoding is not known; name it with the option encoding"));
            }
            // The two agree but for control codes, where Windows has the euro sign and curly quotes.
            return Charset.forName(match.getName().equals("ISO-8859-1") ? "windows-1252" : match.getName());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** What a corrected copy is written in. Plain ASCII fits many encodings, and only UTF-8 can spell every new value. */
    static Charset ofCopy(TableFile file, Charset read) throws IOException {
        try (InputStream bytes = file.open()) {
            byte[] sample = sample(bytes);
            return new String(sample, read).equals(new String(sample, UTF_8)) ? UTF_8 : read;
        }
    }

    /** ASCII says nothing of the encoding, so this is the first block with anything else in it. */
    private static byte[] sample(InputStream bytes) throws IOException {
        while (true) {
            byte[] block = bytes.readNBytes(SAMPLE_BYTES);
            if (block.length < SAMPLE_BYTES || IntStream.range(0, block.length).anyMatch(i -> block[i] <= 0)) {
                return block;
            }
        }
    }
}
