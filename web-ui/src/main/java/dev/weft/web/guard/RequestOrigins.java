package dev.weft.web.guard;

import dev.weft.web.call.Refusal;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.regex.Pattern;

/** Tells where a browser's request comes from. Another port of this host is another origin, though it gets our cookie. */
final class RequestOrigins {
    private RequestOrigins() {}

    static boolean isForeign(Context context) {
        String site = context.header("Sec-Fetch-Site");
        String origin = context.header("Origin");
        if (origin != null && !isOwn(context, origin)) {
            return true;
        }
        if (site != null) {
            return !site.equals("same-origin") && !site.equals("none");
        }
        // Browsers send no Sec-Fetch-Site over plain HTTP to another machine.
        String referrer = context.header("Referer");
        return referrer != null && !isOwn(context, referrer);
    }

    /** A proxy in front may speak TLS where this server does not. */
    private static boolean isOwn(Context context, String url) {
        String scheme = context.req().isSecure() ? "https" : "https?";
        return url.matches("(?is)" + scheme + "://" + Pattern.quote(String.valueOf(context.header("Host"))) + "(/.*)?");
    }

    static void checkOwn(Context context) {
        if (isForeign(context)) {
            throw refusal("Weft answers no page of another origin. If you followed a link and trust it, open it from"
                    + " the address bar.");
        }
    }

    /** A browser adds the cookie by itself, so a request that has no other proof must say where it comes from. */
    static void checkStated(Context context) {
        if (!context.method().equals(HandlerType.GET)
                && !context.method().equals(HandlerType.HEAD)
                && context.header("Origin") == null
                && !"same-origin".equals(context.header("Sec-Fetch-Site"))) {
            throw refusal("With a session, this request needs an Origin header. A program sends the token instead.");
        }
    }

    private static Refusal refusal(String message) {
        return new Refusal(HttpStatus.FORBIDDEN, "WRONG_ORIGIN", message);
    }
}
