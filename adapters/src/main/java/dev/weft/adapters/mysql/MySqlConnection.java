package dev.weft.adapters.mysql;

import com.google.common.base.Strings;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.mysql.MySqlUrl.Tls;
import dev.weft.adapters.source.ConnectionPool;
import dev.weft.adapters.source.SourceConfig;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.r2dbc.spi.R2dbcException;
import io.r2dbc.spi.Row;
import io.r2dbc.spi.ValidationDepth;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mariadb.r2dbc.MariadbConnectionConfiguration;
import org.mariadb.r2dbc.MariadbConnectionFactory;
import org.mariadb.r2dbc.SslMode;
import org.mariadb.r2dbc.api.MariadbConnection;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Sinks;
import reactor.core.scheduler.Schedulers;

/**
 * One read-only session. It has a network thread of its own, on which all of the driver's work is done. Ending that
 * thread closes the socket, whatever state the driver is in.
 */
final class MySqlConnection implements ConnectionPool.Pooled {
    /** No answer may depend on the server's settings, and a reader that pauses must not be hung up on. */
    private static final String SETTINGS = "SET sql_mode = 'ALLOW_INVALID_DATES', time_zone = '+00:00',"
            + " sql_select_limit = 18446744073709551615, sql_auto_is_null = 0, net_write_timeout = 86400,"
            + " max_sort_length = " + (4 * StoredColumn.LONGEST_SORTED + 8) + ","
            + " sort_buffer_size = GREATEST(@@sort_buffer_size, 8388608)";

    private static final String HASHED_LOGINS =
            "mysql_native_password,caching_sha2_password,sha256_password,client_ed25519,parsec";
    private static final int CHUNK_BYTES = 1 << 18;
    private static final int CHUNKS_AHEAD = 4;
    private static final Duration SHORT_WAIT = Duration.ofSeconds(2);

    private final SourceConfig config;
    private final MySqlUrl url;
    private final EventLoopGroup thread =
            new MultiThreadIoEventLoopGroup(1, new DefaultThreadFactory("weft-mysql", true), NioIoHandler.newFactory());
    private final Sinks.Empty<Void> stopped = Sinks.empty();
    private final AtomicBoolean busy = new AtomicBoolean();
    private final MariadbConnection connection;

    private MySqlConnection(SourceConfig config, MySqlUrl url, SslMode mode) {
        this.config = config;
        this.url = url;
        try {
            connection = MariadbConnectionFactory.from(settings(mode))
                    .create()
                    .timeout(url.patience())
                    .blockOptional()
                    .orElseThrow();
        } catch (RuntimeException | UnknownHostException e) {
            endThread();
            throw MySqlFailures.ofConnecting(config, e);
        }
    }

    static MySqlConnection open(SourceConfig config, MySqlUrl url) {
        MySqlConnection session = logIn(config, url);
        try {
            session.texts(SETTINGS);
            session.texts("SET SESSION TRANSACTION READ ONLY");
            return session;
        } catch (RuntimeException e) {
            session.close();
            throw e;
        }
    }

    private static MySqlConnection logIn(SourceConfig config, MySqlUrl url) {
        try {
            return new MySqlConnection(
                    config,
                    url,
                    switch (url.tls()) {
                        case DISABLE -> SslMode.DISABLE;
                        case PREFER, REQUIRE -> SslMode.TRUST;
                        case VERIFY_CA -> SslMode.VERIFY_CA;
                        case VERIFY_FULL -> SslMode.VERIFY_FULL;
                    });
        } catch (WeftException e) {
            if (url.tls() == Tls.PREFER && MySqlFailures.offersNoTls(e)) {
                return new MySqlConnection(config, url, SslMode.DISABLE);
            }
            throw e;
        }
    }

    private MariadbConnectionConfiguration settings(SslMode mode) throws UnknownHostException {
        // The driver's own resolver knows less than the system's, but a certificate is checked against the name.
        String address = InetAddress.getByName(url.host()).getHostAddress();
        boolean verified = mode == SslMode.VERIFY_CA || mode == SslMode.VERIFY_FULL;
        return MariadbConnectionConfiguration.builder()
                .host(mode == SslMode.VERIFY_FULL ? url.host() : address)
                .port(url.port())
                .username(url.user())
                .password(config.password())
                .database(Strings.emptyToNull(url.database()))
                .sslMode(mode)
                .serverSslCert(url.parameters().get("sslrootcert"))
                .clientSslCert(url.parameters().get("sslcert"))
                .clientSslKey(url.parameters().get("sslkey"))
                .fallbackToSystemKeyStore(false)
                .fallbackToSystemTrustStore(!url.parameters().containsKey("sslrootcert"))
                .sslContextBuilderCustomizer(
                        tls -> tls.endpointIdentificationAlgorithm(mode == SslMode.VERIFY_FULL ? "HTTPS" : null))
                .restrictedAuth(verified ? HASHED_LOGINS + ",mysql_clear_password,dialog" : HASHED_LOGINS)
                .allowPublicKeyRetrieval(Boolean.parseBoolean(url.parameters().get("allowpublickeyretrieval")))
                .permitRedirect(false)
                .connectTimeout(url.patience())
                .tcpKeepAlive(true)
                .connectionAttributes(Map.of("program_name", "weft"))
                .loopResources(useNative -> thread)
                .build();
    }

    /** Hands a query's rows to the consumer on this thread. The server waits while the consumer is behind. */
    long read(String sql, Function<Row, @Nullable Object[]> decoder, Consumer<@Nullable Object[]> consumer) {
        busy.set(true);
        long count = 0;
        AtomicLong bytes = new AtomicLong();
        try (Stream<List<@Nullable Object[]>> chunks = Flux.defer(
                        () -> connection.createStatement(sql).execute())
                .concatMap(result -> result.map((row, columns) -> decoder.apply(row)))
                .bufferUntil(row -> bytes.getAndAdd(size(row)) / CHUNK_BYTES < bytes.get() / CHUNK_BYTES)
                .subscribeOn(Schedulers.fromExecutor(thread))
                .takeUntilOther(stopped.asMono())
                .toStream(CHUNKS_AHEAD)) {
            for (Iterator<List<@Nullable Object[]>> each = chunks.iterator(); each.hasNext(); ) {
                List<@Nullable Object[]> rows = each.next();
                rows.forEach(consumer);
                count += rows.size();
            }
        } catch (R2dbcException e) {
            throw MySqlFailures.ofQuery(config, e);
        }
        busy.set(false);
        return count;
    }

    /** About how much memory a row takes. */
    private static long size(@Nullable Object[] row) {
        long size = 32L * (row.length + 1);
        for (Object value : row) {
            size += value instanceof String text ? text.length() : value instanceof byte[] bytes ? bytes.length : 0;
        }
        return size;
    }

    /** A small answer as text, with "" for NULL. MySQL gives some of its catalog as bytes. */
    List<List<String>> texts(String sql) {
        List<List<String>> rows = new ArrayList<>();
        read(
                sql,
                row -> IntStream.range(0, row.getMetadata().getColumnMetadatas().size())
                        .mapToObj(i -> row.get(i) instanceof ByteBuffer || row.get(i) instanceof byte[]
                                ? new String(row.get(i, byte[].class), StandardCharsets.UTF_8)
                                : Objects.toString(row.get(i), ""))
                        .toArray(),
                row -> rows.add(Stream.of(row).map(String::valueOf).toList()));
        return rows;
    }

    @Override
    public boolean isAlive() {
        return Boolean.TRUE.equals(connection
                .validate(ValidationDepth.REMOTE)
                .subscribeOn(Schedulers.fromExecutor(thread))
                .timeout(SHORT_WAIT)
                .onErrorReturn(false)
                .block());
    }

    /** A server notices a closed socket only when it next writes, so a second session tells it to stop. */
    @Override
    public void stop() {
        stopped.tryEmitError(new WeftException(ErrorCode.CANCELLED, "The query on " + config.name() + " was stopped."));
        if (busy.getAndSet(false)) {
            try {
                MySqlConnection other = logIn(config, url);
                other.connection
                        .createStatement("KILL " + connection.getThreadId())
                        .execute()
                        .concatMap(result -> result.getRowsUpdated())
                        .timeout(SHORT_WAIT)
                        .onErrorComplete()
                        .blockLast();
                other.close();
            } catch (RuntimeException unreachable) {
                // Closing the socket is all that is left to do.
            }
        }
    }

    @Override
    public void close() {
        connection
                .close()
                .subscribeOn(Schedulers.fromExecutor(thread))
                .timeout(SHORT_WAIT)
                .onErrorComplete()
                .doFinally(end -> endThread())
                .subscribe();
    }

    private void endThread() {
        var unused = thread.shutdownGracefully(0, 1, TimeUnit.SECONDS);
    }
}
