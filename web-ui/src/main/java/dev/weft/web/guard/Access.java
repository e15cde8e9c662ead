package dev.weft.web.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mediator.Weft;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Refusal;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides who may ask. It sees every request first, and all that it does not name as open needs the token. */
public final class Access {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int SECRET_BYTES = 24;
    private static final String BEARER = "Bearer ";

    /** Any other name that leads here is a web site's own, pointed at this machine to read the answers. */
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

    private static final Pattern OPEN = Pattern.compile("/api/health|/(assets|webjars)(/\\w[\\w.-]*)+");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Caller owner;
    private final String token;
    private final String session = randomSecret();

    public Access(Weft weft, String token) {
        this.owner = new Caller(weft);
        this.token = token;
    }

    public static String randomSecret() {
        byte[] bytes = new byte[SECRET_BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    public static boolean isApi(Context context) {
        return context.path().equals("/api") || context.path().startsWith("/api/");
    }

    public void check(Context context) {
        context.header("Content-Security-Policy", POLICY);
        context.header("X-Content-Type-Options", "nosniff");
        context.header("Referrer-Policy", "same-origin");
        context.header("Cross-Origin-Resource-Policy", "same-origin");
        context.header("Cache-Control", "no-store");

        String host = context.header("Host");
        if (host == null || !LOOPBACK.matcher(host).matches()) {
            throw new Refusal(HttpStatus.FORBIDDEN, "WRONG_HOST", "Weft answers only at 127.0.0.1 or localhost.");
        }
        String origin = context.header("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + host)) {
            throw new Refusal(HttpStatus.FORBIDDEN, "WRONG_ORIGIN", "Weft answers no page of another origin.");
        }
        if (!isApi(context) && context.method().equals(HandlerType.GET) && isSame(context.queryParam("token"), token)) {
            signIn(context);
        } else if (!OPEN.matcher(context.path()).matches() && !isKnown(context)) {
            context.header("WWW-Authenticate", "Bearer");
            throw new Refusal(
                    HttpStatus.UNAUTHORIZED,
                    "UNAUTHORIZED",
                    isApi(context)
                            ? "Send the header `Authorization: Bearer TOKEN`, with the token that `weft serve` printed."
                            : "Open the link that `weft serve` printed. It carries the token that signs you in.");
        }
        owner.admit(context);
    }

    /** Trades the token for a session, and takes it out of the address bar. */
    private void signIn(Context context) {
        context.cookie(new Cookie(cookieName(context), session, "/", -1, false, true, null, SameSite.STRICT));
        String rest = String.valueOf(context.queryString())
                .replaceAll("(^|&)token=[^&]*", "")
                .replaceFirst("^&", "");
        // Two slashes would name another host.
        String path = context.path().replaceFirst("^/+", "/");
        context.header("Location", rest.isEmpty() ? path : path + "?" + rest)
                .status(HttpStatus.SEE_OTHER)
                .skipRemainingHandlers();
    }

    private boolean isKnown(Context context) {
        String authorization = context.header("Authorization");
        if (authorization == null) {
            return isSame(context.cookie(cookieName(context)), session);
        }
        return authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
                && isSame(authorization.substring(BEARER.length()).strip(), token);
    }

    /** Browsers share cookies between the ports of a host, and two servers must not sign each other out. */
    private static String cookieName(Context context) {
        return "weft-session-" + context.req().getLocalPort();
    }

    private static boolean isSame(@Nullable String given, String secret) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
