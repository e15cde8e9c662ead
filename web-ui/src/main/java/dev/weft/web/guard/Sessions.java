package dev.weft.web.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.weft.web.guard.AccessTokens.Rights;
import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.HttpStatus;
import io.javalin.http.SameSite;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The cookies by which a browser stays signed in, and keeps its user's name. They count until the server stops. */
public final class Sessions {
    static final String TOKEN = "token";
    private static final String NAME = "as";

    /** Any other path might be taken for the address of another host. */
    private static final Pattern PLAIN_PATH = Pattern.compile("(/\\w[\\w.-]*)+");

    private final AccessTokens secrets = AccessTokens.of(Optional.empty(), Optional.empty());

    Sessions() {}

    /** Trades a token for a session, and takes it out of the address bar. */
    void signIn(Context context, Rights rights) {
        Optional.ofNullable(context.queryParam(NAME)).ifPresent(name -> rename(context, name));
        set(context, "session", secrets.secretFor(rights));
        String rest = Splitter.on('&')
                .splitToStream(Objects.toString(context.queryString(), ""))
                .filter(pair -> !CallerNames.decoded(pair).matches("(?s)(" + TOKEN + "|" + NAME + ")=.*"))
                .collect(Collectors.joining("&"));
        String target = (PLAIN_PATH.matcher(context.path()).matches() ? context.path() : "/")
                + (rest.isEmpty() ? "" : "?" + rest);
        if (RequestOrigins.isForeign(context)) {
            // After a redirect the request would still be the other site's, and come without the cookie.
            context.header("Refresh", "0; url=" + target)
                    .html("<!DOCTYPE html><title>Weft</title><link rel=icon href=/assets/weft.svg>Signing in.");
        } else {
            context.header("Location", target).status(HttpStatus.SEE_OTHER);
        }
    }

    Optional<Rights> rights(Context context) {
        return secrets.rightsOf(context.cookie(cookie(context, "session")));
    }

    static Optional<String> name(Context context) {
        return Optional.ofNullable(context.cookie(cookie(context, "name"))).map(CallerNames::decoded);
    }

    /** Sets the name that this browser's steps carry. A blank one stands for the usual. */
    public static void rename(Context context, String name) {
        set(context, "name", URLEncoder.encode(CallerNames.checked(name), UTF_8).replace("+", "%20"));
    }

    public static void signOut(Context context) {
        context.removeCookie(cookie(context, "session"), "/").removeCookie(cookie(context, "name"), "/");
    }

    private static void set(Context context, String what, String value) {
        context.cookie(new Cookie(
                cookie(context, what), value, "/", -1, context.req().isSecure(), true, null, SameSite.STRICT));
    }

    /** Browsers share cookies between the ports of a host, and two servers must not sign each other out. */
    private static String cookie(Context context, String what) {
        return "weft-" + what + "-" + context.req().getLocalPort();
    }
}
