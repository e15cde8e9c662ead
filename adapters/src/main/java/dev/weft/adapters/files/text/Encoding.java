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
            byte[] sample = sample(bytes);
            CharsetMatch match = new CharsetDetector().setText(sample).detect();
            if (match == null || !Charset.isSupported(match.getName())) {
                throw file.unreadable(new IOException("its encoding is not known; name it with the option encoding"));
            }
            // The two agree but for control codes, where Windows has the euro sign and curly quotes.
            Charset detected = Charset.forName(match.getName().equals("ISO-8859-1") ? "windows-1252" : match.getName());
            // Plain ASCII fits many encodings, and a corrected copy is written in the one that is chosen here.
            return new String(sample, detected).equals(new String(sample, UTF_8)) ? UTF_8 : detected;
        } catch (IOException e) {
            throw file.unreadable(e);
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
