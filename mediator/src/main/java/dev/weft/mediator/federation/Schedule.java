package dev.weft.mediator.federation;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import dev.weft.adapters.plan.Recursion;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.KeyRoutes;
import dev.weft.mediator.planner.KeyRoutes.Route;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;

/**
 * Decides which parts should wait for the keys of others, from what is known so far.
 *
 * <p>It takes the route that promises most, assumes that the route's target shrinks, and goes on until none pays or
 * the next would make parts wait for each other.
 */
final class Schedule {
    /** Sending a key, and the store's test for it, cost about as much as moving this many narrow rows. */
    private static final double KEY_COST = 6;

    /** A fetch of fewer rows is over before waiting could help. */
    private static final double LEAST_GAIN = 1000;

    /** A filter may keep far fewer rows than estimated. Waiting to find out costs little, and may save nearly all. */
    private static final double HOPE = 0.2;

    private final Estimates estimates;
    private final Map<RelNode, PlanPart> byRoot = new HashMap<>();
    private final Map<RelNode, PlanPart> byScan = new HashMap<>();
    private final List<Route> routes;

    Schedule(RelNode plan, List<PlanPart> parts, Estimates estimates, boolean sendKeys) {
        this.estimates = estimates;
        for (PlanPart part : parts) {
            byRoot.put(part.root(), part);
            byScan.put(part.scan(), part);
        }
        Set<RelNode> starts = new HashSet<>(byRoot.keySet());
        Nodes.leaves(plan).stream()
                .filter(leaf -> !(leaf instanceof RemoteScan || leaf instanceof Recursion.Previous))
                .forEach(starts::add);
        this.routes = new ArrayList<>(sendKeys ? KeyRoutes.find(plan, starts) : List.of());
    }

    /**
     * Takes out the parts that the engine scans by itself and whose keys no store waits for, and returns them. They
     * need not be stored, and the engine's own joins do for them what keys would.
     */
    Set<PlanPart> releaseScanned(Predicate<PlanPart> isScanned) {
        Set<PlanPart> all = new HashSet<>(byScan.values());
        SetMultimap<PlanPart, PlanPart> waits = waits(all, Map.of());
        Set<PlanPart> released = all.stream()
                .filter(isScanned)
                .filter(giver -> waits.keySet().stream()
                        .noneMatch(part -> !isScanned.test(part) && dependsOn(waits, part, giver)))
                .collect(Collectors.toSet());
        routes.removeIf(route ->
                released.contains(taker(route)) || givers(route).stream().anyMatch(released::contains));
        return released;
    }

    List<Route> routesTo(PlanPart part) {
        return routes.stream().filter(route -> route.to().equals(part.scan())).toList();
    }

    /** The parts that give a route's keys: none if the engine has them from the start. */
    List<PlanPart> givers(Route route) {
        return Nodes.all(route.from().node()).stream()
                .filter(byRoot::containsKey)
                .map(byRoot::get)
                .toList();
    }

    /** For each waiting part, those that it should wait for. {@code loaded} has the true rows of finished parts. */
    SetMultimap<PlanPart, PlanPart> waits(Set<PlanPart> waiting, Map<PlanPart, Double> loaded) {
        SetMultimap<PlanPart, PlanPart> waits = LinkedHashMultimap.create();
        Map<PlanPart, Double> shares = new HashMap<>();
        List<Route> open = new ArrayList<>(routes);
        open.removeIf(route -> !waiting.contains(taker(route)));
        while (true) {
            open.removeIf(route -> givers(route).stream().anyMatch(giver -> dependsOn(waits, giver, taker(route))));
            ToDoubleFunction<Route> gain = route -> gain(
                    route,
                    taker(route).work() * shares.getOrDefault(taker(route), 1.0),
                    expectedKeys(route, shares, loaded));
            // Keys save little on files that the engine scans, so such a route must not block one the other way.
            Route best = open.stream()
                    .filter(route -> gain.applyAsDouble(route) >= LEAST_GAIN)
                    .max(Comparator.<Route, Boolean>comparing(
                                    route -> !taker(route).offersFiles())
                            .thenComparingDouble(gain))
                    .orElse(null);
            if (best == null) {
                return waits;
            }
            open.removeIf(route -> route.to().equals(best.to()) && route.key().equals(best.key()));
            shares.merge(taker(best), share(best, expectedKeys(best, shares, loaded)), (a, b) -> a * b);
            givers(best).stream()
                    .filter(giver -> !loaded.containsKey(giver))
                    .forEach(giver -> waits.put(taker(best), giver));
        }
    }

    private static boolean dependsOn(SetMultimap<PlanPart, PlanPart> waits, PlanPart part, PlanPart other) {
        return part.equals(other) || waits.get(part).stream().anyMatch(earlier -> dependsOn(waits, earlier, other));
    }

    private PlanPart taker(Route route) {
        return requireNonNull(byScan.get(route.to()));
    }

    private double expectedKeys(Route route, Map<PlanPart, Double> shares, Map<PlanPart, Double> loaded) {
        RelNode node = route.from().node();
        double values = estimates.distinct(node, List.of(route.from().term()));
        List<PlanPart> givers = givers(route);
        if (givers.isEmpty()) {
            return values;
        }
        double hope = Nodes.all(node).stream().anyMatch(Schedule::filters) ? HOPE : 1;
        double planned = 0;
        double rows = 0;
        for (PlanPart giver : givers) {
            double own = estimates.rows(giver.root());
            planned += own;
            rows += loaded.getOrDefault(
                    giver,
                    own
                            * giver.estimatedRows()
                            / estimates.rows(giver.scan())
                            * shares.getOrDefault(giver, 1.0)
                            * hope);
        }
        return Estimates.remaining(values, planned, Math.min(1, rows / planned));
    }

    private static boolean filters(RelNode node) {
        return node instanceof Filter
                || (node instanceof RemoteScan scan
                        && Nodes.all(scan.pushed()).stream().anyMatch(Filter.class::isInstance));
    }

    /** The share of the target's rows that so many keys leave. */
    double share(Route route, double keys) {
        return Math.min(1, keys / estimates.domain(route.to(), route.key()));
    }

    private double gain(Route route, double rows, double keys) {
        return rows * (1 - share(route, keys)) * rowCost(route) - KEY_COST * keys;
    }

    /** The number of keys at which sending them stops paying, for a target that would send so many rows. */
    long mostKeys(Route route, double rows) {
        double all = rows * rowCost(route);
        return (long) Math.max(0, (all - LEAST_GAIN) / (KEY_COST + all / estimates.domain(route.to(), route.key())));
    }

    private static double rowCost(Route route) {
        return 1 + route.to().getRowType().getFieldCount() / 3.0;
    }
}
