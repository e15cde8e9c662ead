package dev.weft.web.page;

import dev.weft.web.guard.Sessions;
import java.util.List;

/** The name that a browser's steps carry, and signing out. */
public final class AccountPage {
    private static final String PATH = "/account";

    private AccountPage() {}

    public static void route(Routes routes) {
        routes.get(PATH, call -> new View.Page("Your name", PATH, "account.jte", call.caller()));
        routes.post(PATH, call -> {
            Sessions.rename(call.context(), call.one("name").orElse(""));
            return new View.Redirect(PATH, List.of("Saved your name for this browser."));
        });
        routes.post(PATH + "/sign-out", call -> {
            Sessions.signOut(call.context());
            return new View.Redirect("/");
        });
    }
}
