package dev.weft.adapters.source;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the workspace knows of a source.
 *
 * @param location a URL with its password taken out, or an absolute path. It may hold other secrets: messages use {@link #shown}
 * @param password as the store expects it, no longer percent-encoded
 * @param options the store's own settings from {@code weft.yaml}: text, numbers, booleans, lists and maps. Those of
 *     single tables are a map under {@code tables}.
 * @param cache a folder, perhaps not yet made, for what the source has worked out; other processes share it
 */
public record SourceConfig(
        String name,
        String location,
        @Nullable String password,
        Selection selection,
        Map<String, Object> options,
        Path cache) {
    /** The option that lists the jars of a driver, by their absolute paths. */
    public static final String DRIVER = "driver";

    private static final Pattern SECRET = Pattern.compile("(?is)((?:password|pwd|secret|token)\\s*=|_token:).*");

    /** The location up to its first secret parameter, since nothing tells for sure where a secret ends. */
    public static String shown(String location) {
        return SECRET.matcher(location).replaceFirst("$1***");
    }

    /** A part of a URL without its percent-encoding. A plus, and a percent sign that starts no escape, stay. */
    public static String decoded(String part) {
        return URLDecoder.decode(
                part.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), StandardCharsets.UTF_8);
    }

    @Override
    public String toString() {
        return name + " (" + shown(location) + ")";
    }
}
