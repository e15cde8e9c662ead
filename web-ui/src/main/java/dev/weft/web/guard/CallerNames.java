package dev.weft.web.guard;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.regex.Pattern;

/** The names that callers give themselves. */
final class CallerNames {
    private static final int LONGEST = 64;
    private static final Pattern ONE_LINE = Pattern.compile("[^\\p{Cc}\\p{Zl}\\p{Zp}\\uFFFD]{0," + LONGEST + "}");

    private CallerNames() {}

    static String checked(String name) {
        if (!ONE_LINE.matcher(name.strip()).matches()) {
            throw invalidArgument("A name is one line of at most " + LONGEST + " characters, in UTF-8.");
        }
        return name.strip();
    }

    /** The text of a header or cookie, whose UTF-8 may be percent-encoded. */
    static String decoded(String sent) {
        String escaped = sent.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25");
        return new String(URLDecoder.decode(escaped, ISO_8859_1).getBytes(ISO_8859_1), UTF_8);
    }
}
