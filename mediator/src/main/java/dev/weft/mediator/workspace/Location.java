package dev.weft.mediator.workspace;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceProvider;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A location, parted from its password. People paste passwords without escaping them, so {@code java.net.URI} is no
 * help: the user info ends at the first {@code @} after which a well-formed rest of a URL follows.
 *
 * @param shown the location without the password
 * @param password no longer percent-encoded
 */
public record Location(String shown, @Nullable String password) {
    private static final Pattern SCHEME = Pattern.compile("(?i)jdbc:|[a-z][a-z0-9+.-]+:/");
    private static final String HOST = "(?:\\[[^\\]@]*]|[^@/?:#,;\\[]*)(?::(?:\\d{1,5}|\\$\\{\\w+}))?";
    private static final Pattern URL = Pattern.compile(
            "(?<scheme>[\\w+.:-]+?://)(?:(?<user>[^:/?]*?)(?::(?<password>.*?))??@)??" + "(?<rest>" + HOST + "(?:,"
                    + HOST + ")*+(?:/[^?;@]*)?(?:[?;](?:[\\w.-]+=.*)?)?)",
            Pattern.DOTALL);
    private static final Pattern PARAMETER = Pattern.compile(
            "(?is)(?:(?<open>[?&])(?:password|pwd)=(?<value>.*?)(?<close>&(?=[\\w.-]+=)|\\z))"
                    + "|;\\s*(?:password|pwd)\\s*=(?:\\{(?<braced>(?:[^}]|}})*+)}(?=;|\\z)|(?<listed>.*?)(?=;\\s*[\\w.-]+=|;?\\z))");
    private static final Pattern TOKEN = Pattern.compile("(?i)(?<=[?&])(?:access)?token=(?!\\$\\{)([^&]+)");
    private static final String SECRET_NAME = "(?i)([\\w.]*(?:password|secret|token)\\s*=|\\w*_token:)\\s*";
    private static final Pattern OTHER_SECRET = Pattern.compile(SECRET_NAME + "(?!\\$\\{\\w+}(?:[&;,]|$))");
    private static final Pattern SECRET_REFERENCE = Pattern.compile(SECRET_NAME + "(\\$\\{\\w+})");
    private static final Pattern ANY_USER_INFO = Pattern.compile("(?s)(//[^:/]*:|^[^:/\\s]+:(?!//)).*(?=@)");
    private static final Pattern NOT_A_PORT = Pattern.compile("(//[^:/\\[]*:)(?!\\d*(?:[/?,;]|$)|\\$\\{|\\*)[^/]*");
    private static final Pattern NO_USER_INFO = Pattern.compile("(?is)jdbc:\\w+:/.*|jdbc:(?:\\w+:)+@[^@]*");
    private static final Pattern USER_PARAMETER = Pattern.compile("(?i)[?&;]user=[^&;]*");

    /** Takes apart what a user wrote, and refuses it if a secret would remain in it. */
    static Location parse(String typed) {
        Location location = expanded(typed).withoutToken();
        Matcher other = OTHER_SECRET.matcher(location.shown);
        if (other.find()) {
            throw invalidArgument("The parameter " + other.group(1).replaceFirst("\\W+$", "")
                    + " would put a secret into weft.yaml. Write " + other.group(1)
                    + "${NAME} and set the environment variable NAME.");
        }
        return location;
    }

    Location withoutToken() {
        Matcher token = TOKEN.matcher(shown);
        return password == null
                        && token.find()
                        && SourceProvider.all().stream().anyMatch(store -> store.takesToken() && store.accepts(shown))
                ? new Location(token.replaceFirst("login=token"), decode(token.group(1)))
                : this;
    }

    /**
     * A location of {@code weft.yaml}, with what the environment gives it.
     *
     * @param user names what needs it, for messages
     * @param otherwise ends the advice against a password that is written out
     */
    static Location resolve(String location, @Nullable String password, String user, String otherwise) {
        Location written = parse(location);
        String reference = password == null ? written.password : password;
        if (isLiteral(written.password) || isLiteral(reference)) {
            throw new WeftException(
                    ErrorCode.BAD_WORKSPACE,
                    user + " has a password in weft.yaml, which is made to be shared. Write ${NAME} in its place and"
                            + " set that environment variable" + otherwise + ".");
        }
        Location expanded = written.filledIn(text -> Environment.expand(text, user));
        return reference == null || !isUrl(expanded.shown)
                ? expanded
                : new Location(expanded.shown, Environment.expand(reference, user));
    }

    private static boolean isLiteral(@Nullable String password) {
        return password != null && !Environment.isReference(password);
    }

    /** Fills in the references. A secret is escaped, so that no part of it is taken for a parameter and shown. */
    Location filledIn(UnaryOperator<String> expand) {
        String escaped = SECRET_REFERENCE
                .matcher(shown)
                .replaceAll(secret -> Matcher.quoteReplacement(secret.group(1)
                        + URLEncoder.encode(expand.apply(secret.group(2)), UTF_8)
                                .replace("+", "%20")));
        return expanded(expand.apply(escaped));
    }

    /** Takes apart a location that the environment filled in. A message about a malformed one never repeats it. */
    static Location expanded(String typed) {
        if (!isUrl(typed)) {
            if (ANY_USER_INFO.matcher(typed).find()
                    || OTHER_SECRET.matcher(typed).find()) {
                throw malformed();
            }
            return new Location(typed, null);
        }
        String shown = typed.strip();
        String password = null;
        Matcher url = URL.matcher(shown);
        if (url.matches()) {
            password = url.group("password");
            if (password != null) {
                String user = url.group("user");
                shown = url.group("scheme") + (user.isEmpty() ? "" : user + "@") + url.group("rest");
            }
        } else if (shown.contains("://") || hasUserInfo(shown)) {
            throw malformed();
        }
        Matcher parameter = PARAMETER.matcher(shown);
        if (parameter.find()) {
            String braced = parameter.group("braced");
            boolean listed = parameter.group("value") == null;
            // What is in braces is not percent-encoded.
            password = braced == null
                    ? parameter.group(listed ? "listed" : "value")
                    : braced.replace("}}", "}").replace("%", "%25");
            String joint = listed || parameter.group("close").isEmpty() ? "" : parameter.group("open");
            shown = shown.substring(0, parameter.start()) + joint + shown.substring(parameter.end());
        }
        return new Location(shown, password == null || password.isEmpty() ? null : decode(password));
    }

    /** Whether a URL without {@code //} may hold a login before an {@code @}, as Oracle's can. */
    private static boolean hasUserInfo(String url) {
        String rest =
                USER_PARAMETER.matcher(PARAMETER.matcher(url).replaceFirst("")).replaceFirst("");
        return rest.contains("@") && !NO_USER_INFO.matcher(rest).matches();
    }

    /** Any text that a user typed, with whatever might be a password masked. It rather hides too much. */
    public static String hidePassword(String typed) {
        String hidden = SourceConfig.shown(typed);
        for (Pattern secret : List.of(ANY_USER_INFO, NOT_A_PORT)) {
            hidden = secret.matcher(hidden).replaceFirst("$1***");
        }
        return hidden;
    }

    static boolean isUrl(String location) {
        return SCHEME.matcher(location.strip()).lookingAt();
    }

    /** A password with a {@code %} that starts no escape was not encoded at all. */
    private static String decode(String password) {
        if (!password.matches("(?s)(?:[^%]|%\\p{XDigit}{2})*+")) {
            return password;
        }
        String decoded = URLDecoder.decode(password.replace("+", "%2B"), UTF_8);
        return decoded.contains("\uFFFD") ? password : decoded;
    }

    private static WeftException malformed() {
        return invalidArgument(
                "The location is not a well-formed URL. Write it as scheme://user:password@host:port/database, or end a jdbc: URL with ?user=NAME&password=SECRET.");
    }

    @Override
    public String toString() {
        return SourceConfig.shown(shown);
    }
}
