package dev.weft.adapters.files.text;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.weft.adapters.files.format.TableFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** Finds the encoding of a text file. */
final class Encoding {
    private static final int SAMPLE_BYTES = 64 * 1024;

    private Encoding() {}

    static Charset of(TableFile file) {
        try (InputStream bytes = file.open()) {
            String name = Arrays.stream(
                            new CharsetDetector().setText(sample(bytes)).detectAll())
                    .max(Comparator.comparingInt(Encoding::likelihood))
                    .filter(match -> likelihood(match) >= 40 && Charset.isSupported(match.getName()))
                    .map(CharsetMatch::getName)
                    .orElse("ISO-8859-1");
            return Charset.forName(name.equals("ISO-8859-1") ? "windows-1252" : name);
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /** The detector judges by letter statistics of prose, which a table is not, so what is common gets a start. */
    private static int likelihood(CharsetMatch match) {
        return match.getConfidence()
                + switch (match.getName()) {
                    case "UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE" ->
                        match.getConfidence() > 10 ? 100 : 0;
                    case "ISO-8859-1", "windows-1252" -> 25;
                    default -> 0;
                };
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
