package dev.weft.mediator.federation;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.apache.calcite.rel.RelNode;

/**
 * Gets the fragments of one plan to the engine. A lone fragment streams through it. Several are fetched side by side
 * into tables, which can spill, and whose true sizes the engine then knows when it orders its joins.
 */
final class Fetch implements AutoCloseable {
    private final EngineJob engine;
    private final List<LocalScan> held = new CopyOnWriteArrayList<>();
    private final List<Feed> feeds = new ArrayList<>();
    private RelNode rest;

    private Fetch(RelNode plan, EngineJob engine) {
        this.rest = plan;
        this.engine = engine;
    }

    static Fetch start(RelNode plan, EngineJob engine, Cancellation cancellation) {
        Fetch fetch = new Fetch(plan, engine);
        try {
            fetch.load(cancellation);
            return fetch;
        } catch (RuntimeException e) {
            fetch.close();
            throw e;
        }
    }

    private void load(Cancellation cancellation) {
        List<RemoteScan> scans = Nodes.leaves(rest).stream()
                .filter(RemoteScan.class::isInstance)
                .map(RemoteScan.class::cast)
                .toList();
        if (scans.size() == 1) {
            Feed feed = engine.feed(scans.get(0), scans.get(0).fragment(), 1);
            feeds.add(feed);
            rest = Nodes.replaceLeaves(rest, leaf -> leaf instanceof RemoteScan ? feed.scan() : leaf);
            return;
        }
        Map<RelNode, CompletableFuture<LocalScan>> loads = new HashMap<>();
        ExecutorService threads = Executors.newFixedThreadPool(8);
        for (RemoteScan scan : scans) {
            Feed feed = engine.feed(scan, scan.fragment(), 1);
            loads.computeIfAbsent(
                    scan,
                    same -> CompletableFuture.supplyAsync(
                            () -> {
                                try {
                                    LocalScan table = engine.hold(feed.scan(), List.of(feed));
                                    held.add(table);
                                    return table;
                                } catch (WeftException e) {
                                    cancellation.cancel(e);
                                    throw e;
                                }
                            },
                            threads));
        }
        threads.shutdown();
        Uninterruptibles.awaitTerminationUninterruptibly(threads);
        cancellation.check();
        rest = Nodes.replaceLeaves(
                rest, leaf -> loads.containsKey(leaf) ? loads.get(leaf).join() : leaf);
    }

    /** The plan that is left for the engine. */
    RelNode rest() {
        return rest;
    }

    /** The streams that it reads. */
    List<Feed> feeds() {
        return feeds;
    }

    @Override
    public void close() {
        held.forEach(engine::release);
    }
}
