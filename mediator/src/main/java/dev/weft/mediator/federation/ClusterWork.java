package dev.weft.mediator.federation;

import dev.weft.adapters.cluster.Cluster;
import dev.weft.adapters.cluster.ClusterQuery;
import dev.weft.adapters.cluster.ClusterSession;
import dev.weft.adapters.cluster.Parcel;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.Plans;
import dev.weft.adapters.plan.SourceTable;
import dev.weft.adapters.source.Pushdown;
import dev.weft.mediator.planner.ClusterStore;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;

/** A session's use of the cluster: which local rows went there, and where rows are held. */
final class ClusterWork implements AutoCloseable {
    private final Cluster cluster;
    private final ClusterSession session;
    private final boolean writes;
    private final Function<RelNode, LocalScan> holdLocally;
    private final Function<LocalScan, Rows> read;
    private final Map<String, Parcel> parcels = new HashMap<>();
    private final List<String> kept = new ArrayList<>();

    /**
     * Starts the work.
     *
     * @param holdLocally runs an optimised plan without the cluster
     * @param read gives the rows that were held so
     */
    ClusterWork(ClusterUse use, Function<RelNode, LocalScan> holdLocally, Function<LocalScan, Rows> read) {
        this.cluster = use.cluster();
        this.session = cluster.newSession();
        this.writes = use.mayWrite() && cluster.hasScratch();
        this.holdLocally = holdLocally;
        this.read = read;
    }

    /** The cluster for the parts of one plan. */
    ClusterStore store(RelNode plan, Estimates estimates, boolean willRun) {
        return willRun
                ? new ClusterStore(plan, estimates, cluster, session, this::pack, writes)
                : new ClusterStore(
                        plan,
                        estimates,
                        cluster,
                        session,
                        (rows, most) -> guess(rows, estimates),
                        cluster.hasScratch());
    }

    boolean reads(RelNode scan) {
        return SourceTable.of(scan)
                .filter(table -> cluster.whyLocal(table, List.of()).isEmpty())
                .isPresent();
    }

    private Parcel pack(RelNode rows, long most) {
        return parcels.computeIfAbsent(
                most + rows.getRowType().getFullTypeString() + RelOptUtil.toString(rows), key -> {
                    LocalScan held = holdLocally.apply(
                            most == Long.MAX_VALUE
                                    ? rows
                                    : Plans.on(rows).limit(0, (int) most + 1).build());
                    return new Parcel(rows, origin(rows), (long) held.rows(), Optional.of(() -> read.apply(held)));
                });
    }

    /**
     * No store is read for a plan that is only explained. Files of the cache are, as nothing else tells their rows. A
     * table of unknown size is taken to be small.
     */
    private Parcel guess(RelNode rows, Estimates estimates) {
        boolean isKnown = Nodes.leaves(rows).stream()
                .flatMap(leaf -> SourceTable.of(leaf).stream())
                .allMatch(table -> table.schema().rowEstimate().isPresent());
        return Nodes.leaves(rows).stream()
                        .allMatch(leaf -> leaf instanceof LocalScan scan && scan.place() instanceof LocalScan.Parquet)
                ? pack(rows, cluster.hasScratch() ? Long.MAX_VALUE : Parcel.MOST_TRAVELLING)
                : parcels.computeIfAbsent(
                        RelOptUtil.toString(rows),
                        key -> new Parcel(
                                rows, origin(rows), isKnown ? Math.round(estimates.rows(rows)) : 0, Optional.empty()));
    }

    private static String origin(RelNode rows) {
        String tables =
                Nodes.tables(rows).stream().sorted().map(TableName::toString).collect(Collectors.joining(" and "));
        return tables.isEmpty() ? "the workspace (scores, corrections, materialized views or earlier steps)" : tables;
    }

    /**
     * What stands for an optimised plan's rows, if they need not come to Weft: a table in the scratch schema, or else
     * the plan itself where there are too many to travel and it can be run again.
     */
    Optional<RelNode> hold(Optimized optimized, ToLongFunction<RelNode> count) {
        RelNode plan = optimized.plan();
        ClusterStore store = optimized.cluster().orElseThrow();
        if (!store.isRead(plan)
                || !(store.push(plan) instanceof Pushdown.Exact exact)
                || !(exact.fragment() instanceof ClusterQuery query)) {
            return Optional.empty();
        }
        Optional<LocalScan> table = query.keep();
        if (table.isPresent()) {
            kept.add(String.format(
                    Locale.ROOT,
                    "%,.0f rows were kept in the scratch schema by: %s",
                    table.get().rows(),
                    FetchReport.shortened(query.request())));
            return Optional.of(table.get());
        }
        return Recomputing.isSafe(plan, store) && count.applyAsLong(plan) > Parcel.MOST_TRAVELLING
                ? Optional.of(plan)
                : Optional.empty();
    }

    /** The statements whose rows were kept on the cluster so far, in words. */
    List<String> kept() {
        return List.copyOf(kept);
    }

    @Override
    public void close() {
        session.close();
    }
}
