package dev.weft.adapters.files;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The file behind a table: its encoding, and messages that name it. */
record TableFile(TableName table, Path path) {
    private static final int SAMPLE_BYTES = 64 * 1024;

    Charset encoding() {
        try (InputStream bytes = Files.newInputStream(path)) {
            String name = Arrays.stream(
                            new CharsetDetector().setText(sample(bytes)).detectAll())
                    .max(Comparator.comparingInt(TableFile::likelihood))
                    .filter(match -> likelihood(match) >= 40 && Charset.isSupported(match.getName()))
                    .map(CharsetMatch::getName)
                    .orElse("ISO-8859-1");
            return Charset.forName(name.equals("ISO-8859-1") ? "windows-1252" : name);
        } catch (IOException e) {
            throw unreadable(e);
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

    WeftException unreadable(String problem) {
        return new WeftException(ErrorCode.UNREADABLE_FILE, "Cannot read " + table + " (" + path + "): " + problem);
    }

    WeftException unreadable(long line, String problem) {
        return unreadable("line " + line + " " + problem);
    }

    WeftException unreadable(IOException cause) {
        return unreadable(reason(cause));
    }

    static String reason(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "it does not exist.";
        }
        if (cause instanceof CharacterCodingException) {
            return "it is not text in one encoding. Save it as CSV in UTF-8.";
        }
        return cause instanceof AccessDeniedException ? "permission denied." : cause.getMessage() + ".";
    }
}
