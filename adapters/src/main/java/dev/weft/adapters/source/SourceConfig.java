package dev.weft.adapters.source;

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
    private static final Pattern SECRET = Pattern.compile("(?is)((?:password|pwd|secret|token)\\s*=|_token:).*");

    /** The location up to its first secret parameter, since nothing tells for sure where a secret ends. */
    public static String shown(String location) {
        return SECRET.matcher(location).replaceFirst("$1***");
    }

    @Override
    public String toString() {
        return name + " (" + shown(location) + ")";
    }
}
