package dev.weft.mediator.federation;

import com.google.common.base.Throwables;
import com.google.common.collect.Maps;
import com.google.common.collect.SetMultimap;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Recursion;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.Nodes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;

/**
 * Gets the parts of one cut plan to the job. They are fetched side by side into tables, which can spill, except
 * that a part waits for the join keys of another where the {@link Schedule} says so. The last part streams, so a
 * large result is never stored, and a {@code LIMIT} stops it. Files that the engine scans by itself are stored only for
 * their keys.
 */
final class Fetch implements AutoCloseable {
    private static final int MOST_AT_ONCE = 8;

    /** A part that is this many times larger than all others together is left to the end, to be streamed. */
    private static final double DOMINANT = 4;

    private final RelNode plan;
    private final List<PlanPart> parts;
    private final Schedule schedule;
    private final Cancellation cancellation = new Cancellation();
    private final Cancellation.Registration registration;
    private final DuckDbEngine engine;
    private final EngineJob job;
    private final Map<PlanPart, LocalScan> held = new HashMap<>();
    private final Map<RelNode, RelNode> replacements = new HashMap<>();
    private final List<Feed> streams = new ArrayList<>();

    private record Load(List<PlanPart> parts, LocalScan rows) {}

    Fetch(RelNode plan, Estimates estimates, boolean sendKeys, DuckDbEngine engine, Cancellation caller) {
        this.plan = plan;
        this.parts = PlanPart.of(plan, estimates, caller);
        this.schedule = new Schedule(plan, parts, estimates, sendKeys);
        this.engine = engine;
        this.job = engine.newJob(cancellation);
        this.registration = caller.forwardTo(cancellation);
    }

    List<PlanPart> parts() {
        return parts;
    }

    /** Which parts are expected to wait for which, before any has been fetched. */
    SetMultimap<PlanPart, PlanPart> expectedWaits() {
        schedule.releaseScanned(PlanPart::offersFiles);
        return schedule.waits(Set.copyOf(parts), Map.of());
    }

    /** Fetches what must be stored, and returns the plan that is left for the engine. It reads {@link #streams}. */
    RelNode load() {
        ExecutorService threads = Executors.newFixedThreadPool(MOST_AT_ONCE);
        try {
            load(new ExecutorCompletionService<>(threads));
            return Nodes.replace(plan, replacements);
        } catch (RuntimeException | Error e) {
            cancellation.cancel();
            throw e;
        } finally {
            threads.shutdown();
            Uninterruptibles.awaitTerminationUninterruptibly(threads);
        }
    }

    private void load(CompletionService<Load> loads) {
        KeySending keys = new KeySending(job, schedule);
        Set<PlanPart> waiting = new LinkedHashSet<>(parts);
        parts.forEach(part -> part.prepareFiles(engine, cancellation));
        for (PlanPart part : schedule.releaseScanned(part -> part.files().isPresent())) {
            waiting.remove(part);
            replacements.put(part.root(), part.open(job, 1));
        }
        int running = 0;
        while (!waiting.isEmpty() || running > 0) {
            if (running == 0
                    && waiting.size() == 1
                    && isReadOnce(waiting.iterator().next())) {
                stream(waiting.iterator().next(), keys);
                return;
            }
            List<PlanPart> ready = ready(waiting);
            ready.forEach(waiting::remove);
            ready.forEach(part -> keys.restrict(part, held));
            for (List<PlanPart> same : alike(ready)) {
                RelNode rows = same.get(0).open(job, 1);
                Future<Load> unused = loads.submit(
                        () -> new Load(same, job.hold(rows, same.get(0).feeds())));
                running++;
            }
            Load done = next(loads);
            running--;
            for (PlanPart part : done.parts()) {
                held.put(part, done.rows());
                replacements.put(part.root(), done.rows());
            }
        }
    }

    /** Parts that send the same request, with the same keys, are fetched once. */
    private static Collection<List<PlanPart>> alike(List<PlanPart> parts) {
        return parts.stream()
                .collect(Collectors.groupingBy(
                        part -> part.isShared()
                                ? RelOptUtil.toString(part.scan()) + RelOptUtil.toString(part.filteredScan())
                                : String.valueOf(part.number()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values();
    }

    /** The parts that wait for no keys, but for one that is better left to the end and streamed. */
    private List<PlanPart> ready(Set<PlanPart> waiting) {
        SetMultimap<PlanPart, PlanPart> waits = schedule.waits(waiting, Maps.transformValues(held, LocalScan::rows));
        List<PlanPart> ready = new ArrayList<>(waiting);
        ready.removeIf(waits::containsKey);
        if (!waiting.isEmpty()) {
            PlanPart largest = Collections.max(waiting, Comparator.comparingDouble(PlanPart::estimatedRows));
            double others = parts.stream()
                    .filter(part -> !part.equals(largest) && !replacements.containsKey(part.root()))
                    .mapToDouble(PlanPart::estimatedRows)
                    .sum();
            if (!waits.containsValue(largest)
                    && !largest.isShared()
                    && isReadOnce(largest)
                    && (stopsEarly() || largest.estimatedRows() >= DOMINANT * others)) {
                ready.remove(largest);
            }
        }
        return ready;
    }

    /** A stream can be read once. A sub-query may run twice, since a function's SQL or the engine may repeat it. */
    private boolean isReadOnce(PlanPart part) {
        return isInput(part.root(), plan);
    }

    private static boolean isInput(RelNode wanted, RelNode node) {
        // A recursion runs its step in every round.
        return node.equals(wanted)
                || (!(node instanceof Recursion)
                        && node.getInputs().stream().anyMatch(input -> isInput(wanted, input)));
    }

    private boolean stopsEarly() {
        return Nodes.all(plan).stream()
                .anyMatch(node -> node instanceof Sort sort
                        && sort.fetch != null
                        && sort.getCollation().getKeys().isEmpty());
    }

    private void stream(PlanPart part, KeySending keys) {
        double share = keys.restrict(part, held);
        boolean alone = Nodes.leaves(plan).size() == 1;
        // Under a limit the stream should pass through the joins, and not be the side that they wait for.
        double claimed = alone ? 1 : stopsEarly() ? Integer.MAX_VALUE : part.estimatedRows() * share;
        replacements.put(part.root(), part.open(job, claimed));
        streams.addAll(part.feeds());
    }

    private static Load next(CompletionService<Load> loads) {
        try {
            return loads.take().get();
        } catch (ExecutionException e) {
            Throwables.throwIfUnchecked(Objects.requireNonNullElse(e.getCause(), e));
            throw new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new WeftException(ErrorCode.CANCELLED, "Cancelled.", e);
        }
    }

    /** Does work that reads the parts. If it fails because a file changed under it, that is the failure. */
    <T> T reading(Supplier<T> work) {
        try {
            return work.get();
        } catch (RuntimeException e) {
            cancellation.check();
            checkFiles();
            throw e instanceof WeftException failure && failure.code() == ErrorCode.ENGINE_FAILED
                    ? withFiles(failure)
                    : e;
        }
    }

    /** DuckDB does not say which file it could not decode. */
    private WeftException withFiles(WeftException failure) {
        String tables = parts.stream()
                .filter(part -> part.files().isPresent())
                .flatMap(part -> SourceTable.beneath(part.scan().pushed()).stream())
                .map(table -> table.schema().name().toString())
                .distinct()
                .collect(Collectors.joining(" or "));
        return tables.isEmpty()
                ? failure
                : new WeftException(
                        failure.code(), failure.getMessage() + " A file of " + tables + " may be damaged.", failure);
    }

    /** Throws if a file that the engine scanned by itself has changed meanwhile. */
    void checkFiles() {
        parts.forEach(part -> part.files().ifPresent(files -> files.check().run()));
    }

    /** The rows that a part was stored with, if it was. */
    Optional<LocalScan> held(PlanPart part) {
        return Optional.ofNullable(held.get(part));
    }

    List<Feed> streams() {
        return streams;
    }

    /** The plan as it was cut. */
    RelNode plan() {
        return plan;
    }

    @Override
    public void close() {
        registration.close();
        job.close();
    }
}
