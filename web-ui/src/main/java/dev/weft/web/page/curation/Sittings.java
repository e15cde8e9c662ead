package dev.weft.web.page.curation;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.RemovalNotification;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.web.call.Call;
import dev.weft.web.call.Caller;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Timer;
import java.util.TimerTask;
import java.util.UUID;

/** The open sittings of a server. One ends when it has lain idle for an hour, or to make room for a newer one. */
public final class Sittings implements AutoCloseable {
    private static final int MOST = 64;
    private static final Duration IDLE = Duration.ofHours(1);
    private static final long SWEEP_MILLIS = Duration.ofMinutes(1).toMillis();

    private final Cache<Key, Sitting> open = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumSize(MOST)
            .expireAfterAccess(IDLE)
            .removalListener((RemovalNotification<Key, Sitting> gone) ->
                    Objects.requireNonNull(gone.getValue()).end())
            .build();
    private final Timer sweeper = new Timer("weft-sittings", true);

    /** Names a sitting. It saves steps under one name on one branch, so it is found by no other and on no other. */
    public record Key(String caller, String branch, String id) {}

    public Sittings() {
        // The cache by itself ends a sitting only when it is next used.
        TimerTask sweep = new TimerTask() {
            @Override
            public void run() {
                open.cleanUp();
            }
        };
        sweeper.schedule(sweep, SWEEP_MILLIS, SWEEP_MILLIS);
    }

    /** The key for a new sitting. */
    public static Key key(Caller caller) {
        if (!caller.mayWrite()) {
            throw new WeftException(ErrorCode.FORBIDDEN, "Answers cannot be saved with a read-only token.");
        }
        return new Key(caller.name(), caller.weft().branch(), UUID.randomUUID().toString());
    }

    public void add(Key key, Sitting sitting) {
        open.put(key, sitting);
    }

    /** The one that a request names, unless it has ended. */
    public <T extends Sitting> Optional<T> of(Call call, Class<T> kind) {
        return call.one("sitting")
                .filter(id -> call.caller().mayWrite())
                .map(id -> open.getIfPresent(
                        new Key(call.caller().name(), call.weft().branch(), id)))
                .filter(kind::isInstance)
                .map(kind::cast);
    }

    public <T extends Sitting> List<T> all(Class<T> kind) {
        return open.asMap().values().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    @Override
    public void close() {
        sweeper.cancel();
        open.invalidateAll();
    }
}
