package dev.weft.mediator.federation;

import com.google.common.base.Suppliers;
import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.duckdb.DuckDbEngine;
import dev.weft.adapters.duckdb.EngineJob;
import dev.weft.adapters.duckdb.Feed;
import dev.weft.adapters.plan.LocalScan;
import dev.weft.adapters.plan.SubQuery;
import dev.weft.adapters.source.FileScan;
import dev.weft.mediator.planner.Estimates;
import dev.weft.mediator.planner.Nodes;
import dev.weft.mediator.planner.RemoteScan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.jspecify.annotations.Nullable;

/** A fragment, with the operators above it that need nothing else. The engine runs those as the rows arrive. */
final class PlanPart {
    /** What aggregating a row costs a store, next to moving it. */
    private static final double AGGREGATED_ROW = 0.2;

    private final Estimates estimates;
    private final int number;
    private final RelNode root;
    private final RemoteScan scan;
    private final boolean shared;
    private final Supplier<Double> storeEstimate;
    private final List<String> keysTaken = new ArrayList<>();
    private RelNode filteredScan;
    private @Nullable Feed feed;
    private FileScan.@Nullable Snapshot files;

    private PlanPart(
            int number, RelNode root, RemoteScan scan, boolean shared, Estimates estimates, Cancellation cancellation) {
        this.estimates = estimates;
        this.number = number;
        this.root = root;
        this.scan = scan;
        this.shared = shared;
        this.filteredScan = scan;
        this.storeEstimate = Suppliers.memoize(
                () -> scan.fragment().estimateRows(cancellation).orElseGet(() -> estimates.rows(scan)));
    }

    /** The parts of a cut plan. A fragment that occurs twice is a part by itself, so that it can be fetched once. */
    static List<PlanPart> of(RelNode plan, Estimates estimates, Cancellation cancellation) {
        List<RelNode> nodes = Nodes.all(plan);
        List<RemoteScan> scans = nodes.stream()
                .filter(RemoteScan.class::isInstance)
                .map(RemoteScan.class::cast)
                .toList();
        Map<String, Long> uses =
                scans.stream().collect(Collectors.groupingBy(RelOptUtil::toString, Collectors.counting()));
        List<PlanPart> parts = new ArrayList<>();
        for (RemoteScan scan : scans) {
            boolean shared = uses.getOrDefault(RelOptUtil.toString(scan), 1L) > 1;
            RelNode root = scan;
            for (RelNode node : shared ? List.<RelNode>of() : nodes) {
                if (node.getInputs().equals(List.of(root))
                        && Nodes.expressions(node).stream().noneMatch(SubQuery::occursIn)
                        && !Nodes.hasParameters(node)) {
                    root = node;
                }
            }
            parts.add(new PlanPart(parts.size() + 1, root, scan, shared, estimates, cancellation));
        }
        return parts;
    }

    int number() {
        return number;
    }

    RelNode root() {
        return root;
    }

    RemoteScan scan() {
        return scan;
    }

    boolean isShared() {
        return shared;
    }

    /** The rows that the store would send if it got no keys. */
    double estimatedRows() {
        return Math.max(1, storeEstimate.get());
    }

    /**
     * What keys could save, in rows moved. A store's estimate may be far too low, as after an anti join, and it works
     * on the rows below an aggregate though it does not send them.
     */
    double work() {
        RelNode top = scan.pushed();
        while (top instanceof Project || top instanceof Filter) {
            top = top.getInput(0);
        }
        double aggregated = top instanceof Aggregate ? estimates.rows(top.getInput(0)) * AGGREGATED_ROW : 0;
        return Math.max(estimatedRows(), estimates.rows(scan)) + aggregated;
    }

    /** What stands in the place of the scan: it, a scan that got keys, or a filter on either. */
    RelNode filteredScan() {
        return filteredScan;
    }

    /** The fragment as it is sent. It is absent if no row can match. */
    Optional<RemoteScan> sent() {
        return Nodes.leaves(filteredScan).get(0) instanceof RemoteScan sent ? Optional.of(sent) : Optional.empty();
    }

    void restrict(RelNode restricted, Optional<String> note) {
        filteredScan = restricted;
        note.ifPresent(keysTaken::add);
    }

    /** In words, the keys that the store was sent. */
    List<String> keysTaken() {
        return keysTaken;
    }

    /** Whether the engine is expected to scan the fragment's files by itself. */
    boolean offersFiles() {
        return scan.fragment().asFiles().isPresent();
    }

    /** Has the store get its files ready, if it offers any, and takes them if the engine can reach them. */
    void prepareFiles(DuckDbEngine engine, Cancellation cancellation) {
        files = scan.fragment()
                .asFiles()
                .flatMap(offer -> offer.prepare(cancellation))
                .filter(snapshot -> snapshot.files().files().stream().allMatch(engine::canRead))
                .orElse(null);
    }

    /** The files that the engine scans in place of a feed. */
    Optional<FileScan.Snapshot> files() {
        return Optional.ofNullable(files);
    }

    /** The part's plan for the engine, reading its files or a new feed. */
    RelNode open(EngineJob engine, double claimedRows) {
        RelNode input = filteredScan;
        if (files != null) {
            input = Nodes.replace(
                    filteredScan,
                    Map.of(
                            scan,
                            new LocalScan(
                                    scan.getCluster(), scan.getRowType(), new LocalScan.Offered(files.files()), (double)
                                            files.rows())));
        } else if (sent().isPresent()) {
            RemoteScan sent = sent().get();
            feed = engine.feed(sent, sent.fragment(), claimedRows);
            input = Nodes.replace(filteredScan, Map.of(sent, feed.scan()));
        }
        return Nodes.replace(root, Map.of(scan, input));
    }

    /** The feed, once the part is opened, unless it needs none. */
    List<Feed> feeds() {
        return feed == null ? List.of() : List.of(feed);
    }
}
