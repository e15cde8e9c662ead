package dev.weft.mediator.worksheet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.BaseEncoding;
import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * All that a question says, as one word that no spreadsheet takes for a number, date or formula. Nothing is stored for
 * it, so any copy of the workspace can read it.
 *
 * <p>The word is {@code wq} and then, in base 32, a CRC-32 and the texts that it covers. Each text is in UTF-8 and ends
 * with a byte that UTF-8 never has. Worksheets are kept for long, so this layout must stay readable.
 *
 * @param kind tells what the parts mean
 */
public record QuestionId(String kind, List<@Nullable String> parts) {
    private static final String PREFIX = "wq";
    private static final Pattern LOOKS = Pattern.compile(PREFIX + "[a-z2-7]{6}", Pattern.CASE_INSENSITIVE);
    private static final BaseEncoding DIGITS = BaseEncoding.base32().lowerCase().omitPadding();
    private static final byte END_OF_TEXT = (byte) 0xFF;
    private static final byte NO_TEXT = (byte) 0xFE;

    /** Whether the text starts as an id does, whole or not. */
    static boolean resembles(String text) {
        return LOOKS.matcher(text).lookingAt();
    }

    /** Empty for any text that was not {@link #written}, case aside. */
    public static Optional<QuestionId> read(String text) {
        String word = text.toLowerCase(Locale.ROOT);
        if (!resembles(word) || !DIGITS.canDecode(word.substring(PREFIX.length()))) {
            return Optional.empty();
        }
        byte[] bytes = DIGITS.decode(word.substring(PREFIX.length()));
        List<@Nullable String> texts = new ArrayList<>();
        for (int start = Integer.BYTES, at = start; at < bytes.length; at++) {
            if (bytes[at] == END_OF_TEXT || bytes[at] == NO_TEXT) {
                texts.add(bytes[at] == NO_TEXT ? null : new String(Arrays.copyOfRange(bytes, start, at), UTF_8));
                start = at + 1;
            }
        }
        return Optional.ofNullable(texts.isEmpty() ? null : texts.get(0))
                .map(kind -> new QuestionId(kind, texts.subList(1, texts.size())))
                .filter(id -> id.written().equals(word));
    }

    public String written() {
        ByteArrayOutputStream texts = new ByteArrayOutputStream();
        append(kind, texts);
        parts.forEach(part -> append(part, texts));
        CRC32 check = new CRC32();
        check.update(texts.toByteArray());
        return PREFIX + DIGITS.encode(Bytes.concat(Ints.toByteArray((int) check.getValue()), texts.toByteArray()));
    }

    private static void append(@Nullable String text, ByteArrayOutputStream texts) {
        if (text != null) {
            texts.writeBytes(text.getBytes(UTF_8));
        }
        texts.write(text == null ? NO_TEXT : END_OF_TEXT);
    }
}
