package dev.weft.web.guard;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Two secrets: one that allows everything, and one that allows reading. */
public record AccessTokens(String full, String readOnly) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 24;

    /** What a secret allows. */
    enum Rights {
        FULL,
        READ_ONLY
    }

    public AccessTokens {
        if (full.isBlank() || readOnly.isBlank() || full.equals(readOnly)) {
            throw invalidArgument("The full token and the read-only token must differ, and neither can be empty.");
        }
    }

    /** One that is not given is random. */
    public static AccessTokens of(Optional<String> full, Optional<String> readOnly) {
        return new AccessTokens(
                full.orElseGet(AccessTokens::randomSecret), readOnly.orElseGet(AccessTokens::randomSecret));
    }

    private static String randomSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    Optional<Rights> rightsOf(@Nullable String shown) {
        if (isSame(shown, full)) {
            return Optional.of(Rights.FULL);
        }
        return isSame(shown, readOnly) ? Optional.of(Rights.READ_ONLY) : Optional.empty();
    }

    String secretFor(Rights rights) {
        return rights == Rights.FULL ? full : readOnly;
    }

    private static boolean isSame(@Nullable String shown, String secret) {
        return shown != null && MessageDigest.isEqual(shown.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "Tokens";
    }
}
