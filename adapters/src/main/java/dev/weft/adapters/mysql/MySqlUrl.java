package dev.weft.adapters.mysql;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.UrlParameters;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A location, taken apart.
 *
 * @param database "" for all of the server's
 * @param parameters by their names in lower case
 */
record MySqlUrl(
        String host,
        int port,
        String user,
        String database,
        Tls tls,
        Duration patience,
        Map<String, String> parameters) {
    private static final Pattern SCHEME = Pattern.compile("(?i)(?:jdbc:)?(?:mysql|mariadb):");
    private static final Pattern URL = Pattern.compile(
            SCHEME + "//(?:(?<user>[^/?]*)@)?"
                    + "(?:\\[(?<address>[^]]+)]|(?<host>[^/?:,]*))(?::(?<port>\\d{1,5}))?(?:/(?<database>[^?]*))?(?:\\?(?<query>.*))?");
    private static final List<String> PARAMETERS = List.of(
            "user", "sslmode", "sslrootcert", "sslcert", "sslkey", "allowPublicKeyRetrieval", "connect_timeout");

    enum Tls {
        DISABLE,
        PREFER,
        REQUIRE,
        VERIFY_CA,
        VERIFY_FULL
    }

    static boolean accepts(String location) {
        return SCHEME.matcher(location).lookingAt();
    }

    static MySqlUrl of(SourceConfig config) {
        Matcher url = URL.matcher(config.location());
        int port = url.matches() ? Integer.parseInt(Objects.toString(url.group("port"), "3306")) : 0;
        if (port < 1 || port > 65_535) {
            throw mistake(config, "is not of the form mysql://user:password@host:port/database");
        }
        Map<String, String> parameters = parameters(config, Objects.toString(url.group("query"), ""));
        String user = parameters.getOrDefault("user", decode(url.group("user")));
        if (user.isEmpty()) {
            throw mistake(config, "names no user. Write it as mysql://user:password@host:port/database");
        }
        String seconds = parameters.getOrDefault("connect_timeout", "5");
        if (!seconds.matches("[1-9]\\d{0,3}")) {
            throw mistake(config, "needs a connect_timeout of 1 to 9999 seconds");
        }
        String host = Objects.toString(url.group("address"), url.group("host"));
        return new MySqlUrl(
                host.isEmpty() ? "localhost" : host,
                port,
                user,
                decode(url.group("database")),
                tls(config, parameters),
                Duration.ofSeconds(Long.parseLong(seconds)),
                parameters);
    }

    private static Map<String, String> parameters(SourceConfig config, String query) {
        SortedMap<String, String> names =
                new TreeMap<>(Comparator.comparing(name -> name.replace("-", "").toLowerCase(Locale.ROOT)));
        PARAMETERS.forEach(name -> names.put(name, name.toLowerCase(Locale.ROOT)));
        return UrlParameters.read(query, names, "The URL of " + config.name());
    }

    /** Takes the words of PostgreSQL's, MySQL's and MariaDB's clients. A certificate that is named is also checked. */
    private static Tls tls(SourceConfig config, Map<String, String> parameters) {
        boolean hasRoot = parameters.containsKey("sslrootcert");
        String mode = parameters.getOrDefault("sslmode", hasRoot ? "verify-full" : "prefer");
        return switch (mode.toLowerCase(Locale.ROOT).replace('_', '-')) {
            case "disable", "disabled" -> Tls.DISABLE;
            case "prefer", "preferred" -> hasRoot ? Tls.VERIFY_CA : Tls.PREFER;
            case "require", "required", "trust" -> hasRoot ? Tls.VERIFY_CA : Tls.REQUIRE;
            case "verify-ca" -> Tls.VERIFY_CA;
            case "verify-full", "verify-identity" -> Tls.VERIFY_FULL;
            default -> throw mistake(config, "needs an sslmode of disable, prefer, require, verify-ca or verify-full");
        };
    }

    private static WeftException mistake(SourceConfig config, String what) {
        return invalidArgument("The URL of " + config.name() + " " + what + ".");
    }

    private static String decode(@Nullable String part) {
        return SourceConfig.decoded(Objects.toString(part, ""));
    }
}
