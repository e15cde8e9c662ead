package dev.weft.adapters.trino.client;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.source.Confinement;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.UrlParameters;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A location as the JDBC driver wants it. A password or token turns TLS on. */
public final class TrinoUrl {
    public static final String EXAMPLE = "trino://user@host:8080/catalog";

    private static final Pattern SCHEME = Pattern.compile("(?i)(?:jdbc:)?trino://");
    private static final Pattern URL = Pattern.compile(SCHEME
            + "(?:(?<user>[^/?:]*)@)?(?<host>\\[[\\p{XDigit}:.]+]|[\\w.-]+)(?::(?<port>\\d{1,5}))?"
            + "(?:/(?<catalog>[^/?]+)(?:/(?<schema>[^/?]+))?)?/?(?:\\?(?<parameters>.*))?");

    private static final String TRUSTED = "SSLTrustStorePath";
    private static final String TOKEN = "accessToken";

    /** The driver's settings that a URL may have. Others open a browser, log requests or change what a query means. */
    private static final List<String> SETTINGS = List.of(
            "user",
            "SSL",
            "SSLVerification",
            TRUSTED,
            "SSLTrustStorePassword",
            TOKEN,
            "roles",
            "clientTags",
            "source",
            "timeout");

    private static final List<String> HARMLESS =
            List.of("user", "ssl", "login", "certificate", TRUSTED, "roles", "clientTags", "source");

    private final String location;
    private final Matcher parts;
    private final Properties settings = new Properties();

    public static boolean accepts(String location) {
        return SCHEME.matcher(location).lookingAt();
    }

    /** {@code secret} is a password, or a token if the location has {@code login=token}. */
    public TrinoUrl(String location, @Nullable String secret) {
        this.location = location;
        this.parts = URL.matcher(location);
        if (!parts.matches()) {
            throw invalidArgument("A Trino URL has the form " + EXAMPLE + ", perhaps with /schema after it.");
        }
        settings.putAll(Map.of("source", "weft", "timezone", "UTC", "locale", "en", "timeout", "30s"));
        // Trino 476 merges a join's keys with a filter that a database already enforces, and widens both to a
        // range when the keys are many. The rows that the filter excludes then come back.
        settings.setProperty("sessionProperties", "enable_dynamic_filtering:false");
        if (parts.group("user") != null) {
            settings.setProperty("user", SourceConfig.decoded(parts.group("user")));
        }
        boolean isToken = readParameters();
        if (secret != null) {
            settings.setProperty(isToken ? TOKEN : "password", secret);
        }
        if (!isToken && !settings.containsKey("user") && !settings.containsKey(TOKEN)) {
            throw invalidArgument("A Trino URL needs a user before its host, as in trino://user@host:8080.");
        }
        if (!settings.getProperty(TOKEN, "").matches("[!-~]*")) {
            throw invalidArgument(
                    "The token for Trino has a space or another character that no token has. Copy it again.");
        }
        if (!settings.getProperty("timeout").matches("[1-9]\\d{0,4}s")) {
            throw invalidArgument("The timeout in a Trino URL is a number of seconds, as in timeout=30s.");
        }
        boolean needsTls = isToken || hasSecret() || settings.containsKey(TRUSTED);
        settings.putIfAbsent("SSL", String.valueOf(needsTls || "443".equals(parts.group("port"))));
        if (needsTls && !usesTls()) {
            throw invalidArgument(
                    "A password, token or certificate for Trino needs TLS. Take ssl=false out of the URL.");
        }
    }

    /** Returns whether the login is by token. */
    private boolean readParameters() {
        SortedMap<String, String> names = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        SETTINGS.forEach(name -> names.put(name, name));
        names.put("certificate", TRUSTED);
        names.put("token", TOKEN);
        names.put("login", "login");
        settings.putAll(UrlParameters.read(part("parameters"), names, "The Trino URL"));
        Object login = settings.remove("login");
        if (login != null && !login.equals("token")) {
            throw invalidArgument("The parameter login of a Trino URL can only be token.");
        }
        return login != null;
    }

    /** Fails unless someone without an account on this machine may use this location. */
    public void check(Confinement confinement) {
        confinement.checkParameters(location, HARMLESS);
        if (settings.containsKey(TRUSTED)) {
            confinement.checkPath(Path.of(settings.getProperty(TRUSTED)));
        }
    }

    /** In lower case, as all of Trino's names are; or "". */
    public String catalog() {
        return SourceConfig.decoded(part("catalog")).toLowerCase(Locale.ROOT);
    }

    /** In lower case, or "". */
    public String schema() {
        return SourceConfig.decoded(part("schema")).toLowerCase(Locale.ROOT);
    }

    public boolean isSameCluster(TrinoUrl other) {
        return jdbc().equalsIgnoreCase(other.jdbc());
    }

    String jdbc() {
        return "jdbc:trino://" + part("host") + ":" + Objects.toString(parts.group("port"), usesTls() ? "443" : "8080");
    }

    Properties settings() {
        String trusted = settings.getProperty(TRUSTED);
        if (trusted != null && !(Path.of(trusted).isAbsolute() && Files.isRegularFile(Path.of(trusted)))) {
            throw invalidArgument("There is no certificate at " + trusted + ". Give the absolute path of a PEM file.");
        }
        return settings;
    }

    int timeoutMillis() {
        return 1000 * Integer.parseInt(settings.getProperty("timeout").replace("s", ""));
    }

    boolean usesTls() {
        return !"false".equalsIgnoreCase(settings.getProperty("SSL"));
    }

    boolean hasSecret() {
        return settings.containsKey("password") || settings.containsKey(TOKEN);
    }

    private String part(String name) {
        return Objects.toString(parts.group(name), "");
    }
}
