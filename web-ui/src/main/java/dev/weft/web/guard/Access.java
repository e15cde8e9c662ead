package dev.weft.web.guard;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.mediator.Weft;
import dev.weft.web.call.Caller;
import dev.weft.web.call.Refusal;
import dev.weft.web.guard.AccessTokens.Rights;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpStatus;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Decides who may ask. It sees every request first, and all that it does not name as open needs a token. */
public final class Access {
    private static final String NAME_HEADER = "Weft-Author";
    private static final String UNNAMED_READER = "reader";
    private static final Pattern OPEN = Pattern.compile("/api/health|/(assets|webjars)(/\\w[\\w.-]*)+");
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private final Weft owner;
    private final Weft reader;
    private final Address address;
    private final AccessTokens tokens;
    private final Sessions sessions = new Sessions();

    public Access(Weft weft, Address address, AccessTokens tokens) {
        this.owner = weft;
        this.reader = weft.readOnly().as(UNNAMED_READER);
        this.address = address;
        this.tokens = tokens;
    }

    /** Whether a request comes from a program, which is answered in JSON and cannot sign in. */
    public static boolean isApi(Context context) {
        return isUnder(context, "/api") || isJdbc(context);
    }

    private static boolean isJdbc(Context context) {
        return isUnder(context, "/jdbc");
    }

    private static boolean isUnder(Context context, String path) {
        return context.path().equals(path) || context.path().startsWith(path + "/");
    }

    public void check(Context context) {
        context.header("Content-Security-Policy", POLICY);
        context.header("X-Content-Type-Options", "nosniff");
        context.header("Referrer-Policy", "same-origin");
        context.header("Cross-Origin-Resource-Policy", "same-origin");
        context.header("Cache-Control", "no-store");

        if (context.header("Host") == null
                || !address.answersTo(
                        context.req().getServerName(), context.req().getLocalAddr())) {
            throw new Refusal(
                    HttpStatus.FORBIDDEN,
                    "WRONG_HOST",
                    "Weft does not answer to this host name. `weft serve --allow-host NAME` adds one.");
        }
        Optional<Rights> linked = isApi(context) || !context.method().equals(HandlerType.GET)
                ? Optional.empty()
                : tokens.rightsOf(context.queryParam(Sessions.TOKEN));
        if (linked.isPresent()) {
            sessions.signIn(context, linked.get());
            context.skipRemainingHandlers();
            return;
        }
        RequestOrigins.checkOwn(context);
        if (!OPEN.matcher(context.path()).matches()) {
            identify(context).orElseThrow(() -> unknown(context)).admit(context);
        }
    }

    private Optional<Caller> identify(Context context) {
        String authorization = context.header("Authorization");
        if (authorization == null) {
            Optional<Rights> session = sessions.rights(context);
            session.ifPresent(rights -> RequestOrigins.checkStated(context));
            return session.map(
                    rights -> caller(context, rights, Sessions.name(context).orElse("")));
        }
        String scheme = StringUtils.substringBefore(authorization, " ");
        String shown = StringUtils.substringAfter(authorization, " ").strip();
        if (scheme.equalsIgnoreCase("Bearer")) {
            return tokens.rightsOf(shown).map(rights -> caller(context, rights, ""));
        }
        return scheme.equalsIgnoreCase("Basic") && isJdbc(context) ? basic(context, shown) : Optional.empty();
    }

    private Optional<Caller> basic(Context context, String encoded) {
        String pair;
        try {
            pair = new String(Base64.getDecoder().decode(encoded), UTF_8);
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
        return tokens.rightsOf(StringUtils.substringAfter(pair, ":"))
                .map(rights -> caller(context, rights, StringUtils.substringBefore(pair, ":")));
    }

    /** The header's name goes before one that came with the token or session. */
    private Caller caller(Context context, Rights rights, String signedInAs) {
        String header = context.header(NAME_HEADER);
        String name = CallerNames.checked(header == null ? signedInAs : CallerNames.decoded(header));
        Weft weft = rights == Rights.FULL ? owner : reader;
        return new Caller(name.isEmpty() ? weft : weft.as(name));
    }

    private static Refusal unknown(Context context) {
        context.header("WWW-Authenticate", isJdbc(context) ? "Basic realm=\"Weft\", charset=\"UTF-8\"" : "Bearer");
        String advice = isJdbc(context)
                ? "Give the token that `weft serve` printed as the password."
                : isApi(context)
                        ? "Send the header `Authorization: Bearer TOKEN`, with the token that `weft serve` printed."
                        : "Open the link that `weft serve` printed. It carries the token that signs you in.";
        return new Refusal(HttpStatus.UNAUTHORIZED, "UNAUTHORIZED", advice);
    }
}
