package dev.weft.mediator.replay;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.DataType;
import dev.weft.adapters.data.Field;
import dev.weft.adapters.data.Rows;
import dev.weft.adapters.data.TableName;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import dev.weft.linkage.profile.TableProfile;
import dev.weft.linkage.store.StoredProfile;
import dev.weft.mediator.catalog.Catalog;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.discovery.Indexes;
import dev.weft.mediator.history.ActivityLog;
import dev.weft.mediator.history.Branch;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.Tree;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.sql.QueryOrName;
import dev.weft.mediator.sql.Statement;
import dev.weft.mediator.workflow.Chronicle;
import dev.weft.mediator.workflow.ScriptExport;
import dev.weft.mediator.workflow.reuse.Adaptation;
import dev.weft.mediator.workflow.reuse.Workflow;
import dev.weft.mediator.workflow.reuse.WorkflowFit;
import dev.weft.mediator.workflow.script.Mention;
import dev.weft.mediator.workspace.Workspace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Ranks the workflows of all branches for one query, and rewrites the best for its tables. */
public final class WorkflowSuggestions {
    private static final List<Field> FIELDS = List.of(
            new Field("rank", DataType.BIGINT),
            new Field("score", DataType.DOUBLE),
            new Field("branch", DataType.TEXT),
            new Field("tables", DataType.TEXT),
            new Field("steps", DataType.TEXT),
            new Field("left_out", DataType.TEXT),
            new Field("why", DataType.TEXT));
    private static final String NONE = "No earlier workflow has steps for tables like these.";

    private record Offer(WorkflowFit fit, Adaptation lines) {}

    private final Workspace workspace;
    private final Jobs jobs;
    private final History history;
    private final Cancellation cancellation;
    private final Catalog catalog;
    private final Set<String> notes = new LinkedHashSet<>();

    public WorkflowSuggestions(Jobs jobs, Cancellation cancellation) {
        this.workspace = jobs.workspace();
        this.jobs = jobs;
        this.history = jobs.history();
        this.cancellation = cancellation;
        this.catalog = jobs.scope(cancellation).catalog();
    }

    public Answer list(String query, int limit) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Offer offer : offers(query, limit)) {
            WorkflowFit fit = offer.fit();
            rows.add(List.of(
                    rows.size() + 1L,
                    Math.round(fit.score() * 1e4) / 1e4,
                    fit.workflow().branch(),
                    fit.mapping(),
                    String.join("; ", offer.lines().offered()),
                    String.join("; ", offer.lines().leftOut()),
                    fit.why()));
        }
        notes.add(rows.isEmpty() ? NONE : "--script RANK writes one as a script for `weft run`.");
        return new Answer(Rows.of(FIELDS, rows), List.copyOf(notes));
    }

    public String script(String query, int rank) {
        List<Offer> offers = offers(query, rank);
        if (offers.size() < rank) {
            throw invalidArgument(
                    offers.isEmpty()
                            ? NONE
                            : "There is no workflow of rank " + rank + ". The last is " + offers.size() + ".");
        }
        return offers.get(rank - 1).lines().script().text();
    }

    private List<Offer> offers(String typed, int limit) {
        if (limit < 1) {
            throw invalidArgument("A rank or a limit counts from 1.");
        }
        Statement.Query query = QueryOrName.read(typed, catalog, "matched with workflows");
        try (Job job = jobs.start(cancellation)) {
            job.plan(query);
        }
        Set<TableName> tables = new LinkedHashSet<>();
        collectTables(query.text(), tables, new HashSet<>());
        List<TableProfile> wanted = tables.stream()
                .map(table ->
                        profile(table).orElseThrow(() -> new WeftException(ErrorCode.NOT_PROFILED, unprofiled(table))))
                .toList();
        Optional<String> sql = Optional.of(query.text()).filter(typed.strip()::equals);
        List<WorkflowFit> fits = workflows().stream()
                .flatMap(workflow -> WorkflowFit.of(workflow, this::earlierProfile, wanted, sql).stream())
                .sorted(Comparator.comparingDouble(fit -> -fit.score()))
                .toList();
        return fits.stream()
                .map(fit ->
                        new Offer(fit, new Adaptation(fit, this::isTaken, new Rehearsal(jobs, cancellation)::check)))
                .filter(this::offersSomething)
                .limit(limit)
                .toList();
    }

    private boolean offersSomething(Offer offer) {
        if (!offer.lines().hasStep() && offer.fit().pairings().values().stream().anyMatch(it -> !it.isOfOneTable())) {
            notes.add("Nothing carries over from " + offer.fit().mapping() + ": "
                    + String.join("; ", offer.lines().leftOut()) + ".");
        }
        return offer.lines().hasStep();
    }

    private void collectTables(String sql, Set<TableName> tables, Set<Definition> seen) {
        for (Mention mention : Mention.in(sql)) {
            if (mention.role() == Mention.Role.TABLE) {
                catalog.findTable(mention.names()).ifPresent(tables::add);
                catalog.definitionRead(mention.names())
                        .filter(seen::add)
                        .ifPresent(it -> collectTables(it.statement("it"), tables, seen));
            }
        }
    }

    /** One that several branches share is that of the current branch. */
    private Collection<Workflow> workflows() {
        Tree tree = history.tree();
        List<ActivityLog.Entry> log = new ActivityLog(workspace.activityFile()).entries();
        Map<List<String>, Workflow> distinct = new LinkedHashMap<>();
        tree.branches().stream()
                .sorted(Comparator.comparing((Branch branch) -> !branch.isCurrent()))
                .flatMap(branch ->
                        Workflow.in(branch.name(), ScriptExport.of(new Chronicle(tree.timeline(branch), log), catalog))
                                .stream())
                .forEach(workflow -> distinct.putIfAbsent(workflow.steps(), workflow));
        return distinct.values();
    }

    private Optional<TableProfile> earlierProfile(String spelt) {
        List<Name> parts = Name.split(spelt);
        TableName table = new TableName(
                parts.get(0).text(),
                parts.size() > 2 ? parts.get(1).text() : "",
                parts.get(parts.size() - 1).text());
        Optional<TableProfile> profile = profile(table);
        if (profile.isEmpty() && catalog.sourceNames().contains(table.source())) {
            notes.add("Earlier work on a table was not compared: " + unprofiled(table));
        }
        return profile;
    }

    private Optional<TableProfile> profile(TableName table) {
        return Indexes.profile(workspace, table).map(StoredProfile::profile);
    }

    private static String unprofiled(TableName table) {
        return table + " has not been profiled. Run `weft profile " + table.source() + "`.";
    }

    private boolean isTaken(String name) {
        return catalog.definedNames().stream().anyMatch(name::equalsIgnoreCase)
                || catalog.sourceNames().stream().anyMatch(name::equalsIgnoreCase);
    }
}
