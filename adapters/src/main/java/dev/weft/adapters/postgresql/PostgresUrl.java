package dev.weft.adapters.postgresql;

import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.UrlParameters;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.postgresql.Driver;

/** A location as the JDBC driver wants it. */
record PostgresUrl(String jdbc, Properties settings) {
    private static final Pattern URL = Pattern.compile(
            "(?:jdbc:)?postgres(?:ql)?://(?:([^/?]*)@)?([^/?]*)(?:/([^?]*))?(?:\\?(.*))?", Pattern.CASE_INSENSITIVE);

    /** The driver's name for each parameter that a URL may have. Its other settings can load classes or write files. */
    private static final Map<String, String> PARAMETERS = Map.ofEntries(
            Map.entry("user", "user"),
            Map.entry("ssl", "ssl"),
            Map.entry("sslmode", "sslmode"),
            Map.entry("sslrootcert", "sslrootcert"),
            Map.entry("sslcert", "sslcert"),
            Map.entry("sslkey", "sslkey"),
            Map.entry("sslpassword", "sslpassword"),
            Map.entry("channel_binding", "channelBinding"),
            Map.entry("options", "options"),
            Map.entry("currentSchema", "currentSchema"),
            Map.entry("connect_timeout", "connectTimeout"),
            Map.entry("connectTimeout", "connectTimeout"),
            Map.entry("application_name", "ApplicationName"),
            Map.entry("ApplicationName", "ApplicationName"));

    private static final String CONNECT_SECONDS = "5";

    static boolean accepts(String location) {
        return URL.matcher(location).matches();
    }

    static PostgresUrl of(SourceConfig config) {
        Matcher url = URL.matcher(config.location());
        if (!url.matches()) {
            throw new IllegalArgumentException(config.toString());
        }
        Properties settings = new Properties();
        settings.setProperty("ApplicationName", "weft");
        settings.setProperty("connectTimeout", CONNECT_SECONDS);
        settings.setProperty("cancelSignalTimeout", "1");
        settings.setProperty("tcpKeepAlive", "true");
        settings.setProperty("assumeMinServerVersion", "12");
        if (url.group(1) != null) {
            settings.setProperty("user", SourceConfig.decoded(url.group(1)));
        }
        if (config.password() != null) {
            settings.setProperty("password", config.password());
        }
        settings.putAll(UrlParameters.read(
                Objects.toString(url.group(4), ""), new TreeMap<>(PARAMETERS), "The URL of " + config.name()));
        settings.setProperty("loginTimeout", settings.getProperty("connectTimeout"));
        String database =
                URLEncoder.encode(SourceConfig.decoded(Objects.toString(url.group(3), "")), StandardCharsets.UTF_8);
        return new PostgresUrl(
                "jdbc:postgresql://" + (url.group(2).isEmpty() ? "localhost" : url.group(2)) + "/" + database,
                settings);
    }

    /** Whether the driver has a password to send, which it also looks for in this machine's {@code .pgpass}. */
    boolean findsPassword() {
        Properties complete = Driver.parseURL(jdbc, settings);
        return complete != null && complete.getProperty("password") != null;
    }

    @Override
    public String toString() {
        return jdbc;
    }
}
