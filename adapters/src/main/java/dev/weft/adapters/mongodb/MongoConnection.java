package dev.weft.adapters.mongodb;

import static dev.weft.adapters.error.WeftException.invalidArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.common.base.Throwables;
import com.mongodb.ConnectionString;
import com.mongodb.MongoClientSettings;
import com.mongodb.MongoCommandException;
import com.mongodb.MongoConfigurationException;
import com.mongodb.MongoException;
import com.mongodb.MongoSecurityException;
import com.mongodb.MongoSocketException;
import com.mongodb.MongoTimeoutException;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoClients;
import com.mongodb.connection.ServerDescription;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.source.ConnectionLimit;
import dev.weft.adapters.source.SharedClient;
import dev.weft.adapters.source.SourceConfig;
import dev.weft.adapters.source.SourceFailures;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The driver's client, made on first use, and its failures in plain words. */
final class MongoConnection implements AutoCloseable {
    static final int UNAUTHORIZED = 13;
    private static final Pattern USER = Pattern.compile("^([^/]*//[^/@:]*):?@");
    private static final int PATIENCE_SECONDS = 5;

    private final SourceConfig config;
    private final ConnectionLimit limit;
    private final SharedClient<MongoClient> client = new SharedClient<>(this::connect, MongoClient::close);

    MongoConnection(SourceConfig config) {
        this.config = config;
        this.limit = new ConnectionLimit(config);
    }

    /** The database that the location names, or "". */
    String database() {
        return Objects.requireNonNullElse(url().getDatabase(), "");
    }

    <T> T call(Cancellation cancellation, Function<MongoClient, T> work) {
        limit.acquire(cancellation);
        try {
            return client.use(work);
        } catch (MongoException e) {
            cancellation.check();
            throw explain(e);
        } finally {
            limit.release();
        }
    }

    private MongoClient connect() {
        MongoClient fresh = MongoClients.create(MongoClientSettings.builder()
                .applicationName("weft")
                .applyToClusterSettings(cluster -> cluster.serverSelectionTimeout(PATIENCE_SECONDS, SECONDS))
                .applyToSocketSettings(socket -> socket.connectTimeout(PATIENCE_SECONDS, SECONDS))
                // The spare connection carries the order to stop, while all others are busy.
                .applyToConnectionPoolSettings(pool -> pool.maxSize(limit.most() + 1))
                .applyConnectionString(url())
                .build());
        // The driver would keep trying until its timeout, although every host has already said no.
        long deadline = System.nanoTime() + SECONDS.toNanos(PATIENCE_SECONDS);
        while (System.nanoTime() - deadline < 0) {
            List<ServerDescription> servers = fresh.getClusterDescription().getServerDescriptions();
            if (servers.stream().anyMatch(ServerDescription::isOk)) {
                break;
            }
            if (!servers.isEmpty() && servers.stream().allMatch(server -> server.getException() != null)) {
                fresh.close();
                throw unreachable(
                        rootMessage(Objects.requireNonNull(servers.get(0).getException())));
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(2));
        }
        return fresh;
    }

    private ConnectionString url() {
        String password = config.password();
        String url = config.location();
        if (password != null) {
            String encoded = URLEncoder.encode(password, UTF_8).replace("+", "%20");
            url = USER.matcher(url).replaceFirst("$1:" + encoded + "@");
        } else if (USER.matcher(url).find() && !url.toLowerCase(Locale.ROOT).contains("authmechanism=")) {
            throw new WeftException(
                    ErrorCode.LOGIN_FAILED,
                    "Source " + config + " has a user but no password. Add it with the password in its URL.");
        }
        try {
            return new ConnectionString(url);
        } catch (IllegalArgumentException | MongoConfigurationException e) {
            // The driver's words may quote the URL, so they are shown only where it holds no secret.
            throw invalidArgument("The location of source " + config + " is not a valid MongoDB URL"
                    + (password == null && SourceConfig.shown(url).equals(url) ? ": " + e.getMessage() : "")
                    + ". Write it as mongodb://user:password@host:port/database.");
        }
    }

    private WeftException explain(MongoException failure) {
        if (failure instanceof MongoSecurityException) {
            return SourceFailures.loginRefused(
                    config,
                    "check the user name and password. For a user defined in another database, end the URL with"
                            + " ?authSource=admin or that database",
                    null);
        }
        if (failure instanceof MongoTimeoutException) {
            return unreachable("no server answered in time");
        }
        if (failure instanceof MongoSocketException) {
            return unreachable(rootMessage(failure));
        }
        String reason =
                failure instanceof MongoCommandException command ? command.getErrorMessage() : rootMessage(failure);
        if (failure.getCode() == UNAUTHORIZED) {
            return new WeftException(
                    ErrorCode.LOGIN_FAILED,
                    "Source " + config + " refused access: " + reason.replaceFirst("(?s) to execute command.*", "")
                            + ". Give the URL a user and password with the role read.");
        }
        return SourceFailures.other(config, StringUtils.stripEnd(reason, "."), failure);
    }

    private WeftException unreachable(String reason) {
        return SourceFailures.unreachable(
                config, reason + ". Check the host and port, and that the server is running", null);
    }

    private static String rootMessage(Throwable failure) {
        return String.valueOf(Throwables.getRootCause(failure).getMessage());
    }

    @Override
    public void close() {
        client.close();
    }
}
