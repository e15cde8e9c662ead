package dev.weft.linkage.similar;

import dev.weft.linkage.link.Link;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Keeps the pairs that are among the best of either of their ends. The ends are places in some list. */
final class BestPairs<T> {
    /** A scored pair, with what is needed to explain it. The lower place comes first. */
    record Pair<T>(int first, int second, double score, T evidence) {}

    private final Likeness likeness;
    private final List<Pair<T>> pairs = Collections.synchronizedList(new ArrayList<>());

    BestPairs(Likeness likeness) {
        this.likeness = likeness;
    }

    /** Pairs may come from many threads, and twice if with the same score. */
    void offer(int first, int second, double score, T evidence) {
        double capped = Math.min(Likeness.NEARLY_EQUAL, Math.round(score * 1e4) / 1e4);
        if (capped >= likeness.threshold()) {
            pairs.add(new Pair<>(first, second, capped, evidence));
        }
    }

    /** The links, best first. Each leaves from an end that keeps it, so no more leave from one than it may keep. */
    List<Link> links(int places, Function<Pair<T>, Link> fromFirst) {
        pairs.sort(Comparator.comparingDouble((Pair<T> pair) -> -pair.score())
                .thenComparingInt(pair -> pair.second() - pair.first())
                .thenComparingInt(Pair::first));
        int[] seen = new int[places];
        List<Link> links = new ArrayList<>();
        Pair<T> last = null;
        for (Pair<T> pair : pairs) {
            if (last == null || last.first() != pair.first() || last.second() != pair.second()) {
                boolean keptByFirst = seen[pair.first()]++ < likeness.best();
                boolean keptBySecond = seen[pair.second()]++ < likeness.best();
                if (keptByFirst || keptBySecond) {
                    Link link = fromFirst.apply(pair);
                    links.add(keptByFirst ? link : link.reversed());
                }
            }
            last = pair;
        }
        return links;
    }
}
