package dev.weft.web.page;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;

/** The headers by which htmx and the server tell each other of the parts of a page. */
public final class Htmx {
    private Htmx() {}

    /** Whether a request is for a part, and not for a whole page. */
    public static boolean asksForPart(Context context) {
        return context.header("HX-Request") != null;
    }

    /** Puts a URL into the address bar, so that a reload shows the page with the part that is sent. */
    public static void showUrl(Context context, String url) {
        context.header("HX-Replace-Url", url);
    }

    /** Leaves the page as it is, whatever part is sent. */
    public static void keepPage(Context context) {
        context.header("HX-Reswap", "none");
    }

    static void redirect(Context context, String url) {
        context.header("HX-Redirect", url);
    }

    /** Shows the problem that is sent in the place of the part, or that of an action above the page. */
    static void showProblem(Context context) {
        context.header("HX-Reswap", "innerHTML").header("HX-Reselect", ".problem");
        if (context.method().equals(HandlerType.POST)) {
            context.header("HX-Retarget", "#messages");
        }
    }
}
