package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.linkage.link.LinkKind;
import dev.weft.mediator.discovery.GraphWalk;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.paths.PathCurves;
import dev.weft.mediator.workspace.SourceEntry;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Links and paths as values to draw. */
public final class Linkage {
    private final List<String> sources;
    private final Cancellation cancellation;
    private final Jobs jobs;

    Linkage(Jobs jobs, Cancellation cancellation) {
        this.jobs = jobs;
        this.sources = jobs.workspace().config().sources().stream()
                .map(SourceEntry::name)
                .toList();
        this.cancellation = cancellation;
    }

    /** The best ways to join some columns, ranked at many budgets, of which the given one is one. */
    public JoinWays ways(List<String> columns, int limit, long budget) {
        PathCurves.Found found = new PathCurves(jobs.inquiry(cancellation), limit).find(columns, budget);
        jobs.log(PathOptions.best(limit).activity(columns));
        return new JoinWays(
                found.columns(),
                found.budgets(),
                found.curves().stream().map(this::way).toList(),
                found.hasMore(),
                found.notes());
    }

    /** The profiled tables whose names hold a text, those that join the most others first. */
    public List<Neighbourhood.Degree> bestConnected(String text, int limit) {
        return new GraphWalk(jobs.inquiry(cancellation))
                .bestConnected(text, limit).stream().map(this::degree).toList();
    }

    /**
     * The links of some tables. It reads no other table's, and leaves out a hub's weaker neighbours.
     *
     * @param kinds those to follow; none means all by which tables can be joined
     * @param text what a neighbour's name must hold
     */
    public Neighbourhood around(List<String> tables, List<String> kinds, String text) {
        List<String> asked = kinds.isEmpty()
                ? Stream.of(LinkKind.values())
                        .filter(LinkKind::joins)
                        .map(LinkKind::toString)
                        .toList()
                : kinds;
        GraphWalk.Walk walk = new GraphWalk(jobs.inquiry(cancellation)).around(tables, asked, text);
        return new Neighbourhood(
                walk.opened().stream().map(this::opened).toList(),
                Stream.of(LinkKind.values())
                        .sorted(Comparator.comparing(kind -> !kind.joins()))
                        .map(kind -> new Neighbourhood.Kind(
                                kind.toString(),
                                asked.contains(kind.toString()),
                                walk.counts().getOrDefault(kind, 0L)))
                        .toList(),
                walk.notes());
    }

    private JoinWays.Way way(PathCurves.Curve curve) {
        return new JoinWays.Way(
                curve.tree().tables().stream().map(this::table).toList(),
                curve.tree().links().stream().map(TableLink::of).toList(),
                curve.recovers(),
                Math.round(curve.size().rows()),
                Math.round(curve.size().rowsLost()),
                curve.cost(),
                curve.basis(),
                curve.why(),
                curve.sql(),
                curve.cleanliness(),
                curve.ranks());
    }

    private Neighbourhood.Opened opened(GraphWalk.Opened opened) {
        return new Neighbourhood.Opened(
                degree(opened.degree()),
                opened.kept().entrySet().stream()
                        .map(kept -> new Neighbourhood.Neighbour(
                                table(kept.getKey()),
                                kept.getValue().best().stream()
                                        .map(Linkage::edge)
                                        .toList(),
                                kept.getValue().links()))
                        .toList());
    }

    /** A decision is on columns, so a link between whole tables takes none. */
    private static Neighbourhood.Edge edge(GraphWalk.Edge edge) {
        LinkKind kind = edge.link().kind();
        return new Neighbourhood.Edge(
                TableLink.of(edge.link()),
                edge.isConfirmed(),
                edge.isStored() && kind.joins() && !edge.isConfirmed(),
                edge.isStored() && (kind.joins() || kind.isLight()));
    }

    private Neighbourhood.Degree degree(GraphWalk.Degree degree) {
        return new Neighbourhood.Degree(table(degree.table()), degree.rows(), degree.neighbours());
    }

    private LinkedTable table(TableName name) {
        return new LinkedTable(name, sources.indexOf(name.source()));
    }
}
