package dev.weft.web.page.sql;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.weft.mediator.Inspector;
import dev.weft.web.call.Call;
import java.time.Duration;

/** The stretches that were read last, so that turning a page seldom runs a query again. */
final class Stretches {
    private static final long MOST_BYTES = 64L << 20;
    private static final Duration REMEMBERED = Duration.ofMinutes(15);

    private final Cache<String, Stretch> kept = CacheBuilder.newBuilder()
            .concurrencyLevel(1)
            .maximumWeight(MOST_BYTES)
            .<String, Stretch>weigher(
                    (id, stretch) -> stretch.weight() + stretch.asked().text().length())
            .expireAfterAccess(REMEMBERED)
            .build();

    /** The page that a request asks for, or the last if there are fewer. Only one that names its stretch gets old rows. */
    Grid page(Call call, Asked asked) {
        int page = Math.max(1, call.whole("page").orElse(1));
        Stretch stretch = call.one("stretch")
                .map(kept::getIfPresent)
                .filter(known -> known.asked().equals(asked) && known.has(page))
                .orElseGet(() -> read(call, asked, page));
        if (page == 1 || stretch.has(page)) {
            return grid(call, stretch, page);
        }
        int last = Grid.pages(stretch);
        return grid(call, stretch.has(last) ? stretch : read(call, asked, last), last);
    }

    private Stretch read(Call call, Asked asked, int page) {
        Stretch stretch = Stretch.read(call, asked, page, call.flag("all"));
        kept.put(stretch.id(), stretch);
        return stretch;
    }

    private static Grid grid(Call call, Stretch stretch, int page) {
        boolean isQuery = Inspector.effect(stretch.asked().text()) == Inspector.Effect.ROWS;
        return new Grid(
                stretch,
                page,
                call.number("before").filter(Double::isFinite),
                isQuery,
                call.caller().mayWrite());
    }
}
