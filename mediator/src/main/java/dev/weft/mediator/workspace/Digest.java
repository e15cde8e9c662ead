package dev.weft.mediator.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;

/** Names what something in the cache was made from. */
public final class Digest {
    private Digest() {}

    /** Hex digits for a value whose text says all of it. */
    public static String of(Object value) {
        return Hashing.murmur3_128().hashString(value.toString(), UTF_8).toString();
    }
}
