package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.TableName;
import dev.weft.index.IndexSnapshot;
import dev.weft.linkage.link.Link;
import dev.weft.linkage.link.LinkKind;
import dev.weft.linkage.profile.Role;
import dev.weft.linkage.semantic.SemanticType;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.discovery.RelatedTables;
import dev.weft.mediator.job.Deadline;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.listing.SourceListings;
import dev.weft.mediator.paths.Extend;
import dev.weft.mediator.quality.Quality;
import dev.weft.mediator.workspace.SourceEntry;
import dev.weft.mediator.workspace.Sources;
import dev.weft.mediator.workspace.Workspace;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a workspace holds, for browsing. Only a call that takes a cancellation may ask a store. Looking round is no part of a workflow,
 * so none is noted in the activity log.
 */
public final class Inventory {
    private static final int SAMPLE_ROWS = 12;
    private static final int MOST_DOUBTS = 5;

    private final Workspace workspace;
    private final Sources sources;
    private final Jobs jobs;

    /** A table's size at the last profile. */
    public record Size(long rows, int columns) {}

    /**
     * A link as one of its two tables sees it.
     *
     * @param kind as {@link Weft#links} names it
     * @param isOutgoing whether the link leads from that table to the other
     */
    public record Relation(
            TableName other,
            String kind,
            boolean isOutgoing,
            List<String> ownColumns,
            List<String> otherColumns,
            String why) {}

    Inventory(Jobs jobs) {
        this.workspace = jobs.workspace();
        this.sources = jobs.sources();
        this.jobs = jobs;
    }

    /** Each source, with the tables that were profiled. */
    public List<SourceOutline> sources() {
        return workspace.exists()
                ? workspace.config().sources().stream().map(this::known).toList()
                : List.of();
    }

    /** Asks each source for the tables that it has now. One that does not answer keeps those that were profiled. */
    public List<SourceOutline> askSources(Cancellation cancellation) {
        return workspace.exists()
                ? SourceListings.askAll(sources, workspace.config().sources(), cancellation).stream()
                        .map(reply -> known(reply.entry()).after(reply))
                        .toList()
                : List.of();
    }

    private SourceOutline known(SourceEntry source) {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            return SourceOutline.of(source, sources, index);
        }
    }

    /** The names of the views, in order. */
    public List<String> views() {
        return workspace.exists()
                ? inJob(
                        new Cancellation(),
                        job -> List.copyOf(job.catalog().views().keySet()))
                : List.of();
    }

    /** The semantic types and roles that a search can keep to. */
    public List<String> semanticTypes() {
        return Stream.concat(
                        workspace.config().types().types().stream().map(SemanticType::name),
                        Stream.of(Role.values()).map(Role::toString))
                .distinct()
                .sorted()
                .toList();
    }

    /** The profiled tables, beginning with those that have most foreign keys into and out of them. */
    public List<TableName> mostJoined(int most) {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            return index.tables().stream()
                    .sorted(Comparator.comparingLong(table -> -index.joins(table).stream()
                            .filter(link -> link.kind() == LinkKind.FOREIGN_KEY)
                            .count()))
                    .limit(most)
                    .toList();
        }
    }

    public Optional<Size> size(TableName table) {
        return Indexes.profile(workspace, table)
                .map(stored -> new Size(
                        stored.profile().rows(), stored.profile().columns().size()));
    }

    /** As the table was last scored. */
    public Optional<Trust> trust(TableName table) {
        return Quality.storedScores(workspace, table).map(Trust::of);
    }

    /** The profiled table that prints as exactly this name. */
    public Optional<TableOutline> profiled(String name) {
        try (IndexSnapshot index = Indexes.read(workspace)) {
            return index.tables().stream()
                    .filter(table -> table.toString().equals(name))
                    .findFirst()
                    .flatMap(index::profile)
                    .map(stored -> TableOutlines.of(workspace, stored.profile()));
        }
    }

    /** Any table or view, however it is typed. */
    public TableOutline outline(String tableOrView, Cancellation cancellation) {
        return inJob(cancellation, job -> new TableOutlines(workspace, job).of(tableOrView));
    }

    /**
     * Reads a few rows. A table that was scored before is scored again if it has changed; one that never was is not, as
     * a look at it should not read it whole.
     *
     * @param isSuspectsOnly whether a scored table gives the rows of its likeliest errors in place of its first
     */
    public TableSample sample(TableOutline outline, boolean isSuspectsOnly, Cancellation cancellation) {
        return inJob(cancellation, job -> {
            if (outline.trust().isPresent()) {
                return new ScoredSampling(job, outline.table().orElseThrow()).take(SAMPLE_ROWS, isSuspectsOnly);
            }
            QuerySampling sampling = new QuerySampling(job, outline.sqlName(), SAMPLE_ROWS);
            return outline.definition().isPresent() ? sampling.marked() : sampling.plain(Optional.empty());
        });
    }

    /** Reads the doubted source cells behind a cell of a view's {@link #sample}. Rows and columns count from 1. */
    public List<TableSample.Doubt> doubts(TableOutline view, int row, int column, Cancellation cancellation) {
        return inJob(
                cancellation,
                job -> new QuerySampling(job, view.sqlName(), SAMPLE_ROWS)
                        .doubts(row, String.valueOf(column), MOST_DOUBTS));
    }

    /** How a profiled table is related to others, the firmest links first. */
    public List<Relation> relations(TableName table, Cancellation cancellation) {
        return RelatedTables.of(jobs.inquiry(cancellation), table).stream()
                .map(link -> relation(link, link.fromTable().equals(table)))
                .toList();
    }

    private static Relation relation(Link link, boolean isOutgoing) {
        String kind = link.kind().toString();
        return isOutgoing
                ? new Relation(link.toTable(), kind, true, link.fromColumns(), link.toColumns(), link.why())
                : new Relation(link.fromTable(), kind, false, link.toColumns(), link.fromColumns(), link.why());
    }

    /** The rows of {@link Weft#extend}. */
    public Result extensions(TableOutline table, int limit, Cancellation cancellation) {
        return Result.of(
                new Extend(jobs.inquiry(cancellation))
                        .extend(table.sqlName(), limit)
                        .rows(),
                List.of());
    }

    private <T> T inJob(Cancellation cancellation, Function<Job, T> work) {
        try (Deadline deadline = jobs.deadline(Optional.empty(), cancellation)) {
            return jobs.withJob(deadline.cancellation(), work);
        }
    }
}
