package dev.weft.mediator;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.Suggestion;
import dev.weft.adapters.error.WeftException;
import dev.weft.mediator.catalog.Name;
import dev.weft.mediator.catalog.SqlNames;
import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.Definition;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.InForce;
import dev.weft.mediator.job.Job;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.listing.GraphListings;
import dev.weft.mediator.listing.ViewListings;
import dev.weft.mediator.output.Answer;
import dev.weft.mediator.view.Build;
import dev.weft.mediator.view.Checker;
import dev.weft.mediator.view.Refreshed;
import dev.weft.mediator.view.Refresher;
import dev.weft.mediator.view.ViewGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** Lists views, shows what they are built from, and refreshes those that are stored. SQL creates and drops them. */
public final class Views {
    private final Jobs jobs;
    private final History history;
    private final Progress progress;
    private final Cancellation cancellation;

    /**
     * What a refresh did.
     *
     * @param report a row for each view, in the order in which they were finished
     * @param failed the views that are still as they were
     */
    public record Refresh(Result report, List<String> failed, List<CostlyReview> costly) {
        /** The report if every view was refreshed, and else a failure that says why each was not. */
        public Result orFail() {
            if (failed.isEmpty()) {
                return report;
            }
            throw new WeftException(
                    ErrorCode.SOURCE_FAILED,
                    report.toList().stream()
                            .filter(row -> failed.contains(row.get(0)))
                            .map(row -> "Cannot refresh " + row.get(0) + ": " + row.get(row.size() - 1))
                            .collect(Collectors.joining(" ")));
        }

        /** Fails if any view did. */
        public void checkAllDone() {
            if (!failed.isEmpty()) {
                throw new WeftException(
                        ErrorCode.SOURCE_FAILED,
                        "Not refreshed, and still as before: " + String.join(", ", failed) + ".");
            }
        }
    }

    /**
     * A view that a refresh left in need of so much review that it may not be worth keeping.
     *
     * @param cost in checks
     * @param why a clause
     * @param note the one of the report's notes that says this
     */
    public record CostlyReview(String view, double cost, String why, String note) {}

    /** All views by name, and where it is not known what one is built from. */
    public record Outlines(List<ViewOutline> views, List<String> notes) {}

    Views(Jobs jobs, Progress progress, Cancellation cancellation) {
        this.jobs = jobs;
        this.history = jobs.history();
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /** A view's exact name as SQL, and the calls here, spell it. */
    public static String sqlName(String view) {
        return SqlNames.identifier(view);
    }

    /** The statement that saves a query as a view, under any name. */
    public static String statement(String name, String query, boolean isStored) {
        return "CREATE " + (isStored ? "MATERIALIZED " : "") + "VIEW " + sqlName(name) + " AS\n" + query;
    }

    /** All views by name, and for each materialized one whether it is fresh. It waits for every source's answer. */
    public Result list() {
        try (Job job = jobs.start(cancellation)) {
            return new Result(ViewListings.list(job, chosen(Optional.empty(), job.inForce())));
        }
    }

    /**
     * What one view or all are built from: a row for each view or declaration and each thing that it reads itself. One
     * that reads nothing has a row too.
     */
    public Result graph(Optional<String> view) {
        return graph(view, GraphListings::edges);
    }

    /** The list and the graph together, as values. */
    public Outlines outlines() {
        try (Job job = jobs.start(cancellation)) {
            List<Definition> views = chosen(Optional.empty(), job.inForce());
            ViewGraph graph = new ViewGraph(job.shelf(), job, views);
            Checker checker = new Checker(job.shelf(), job, cancellation);
            List<ViewOutline> outlines = new ArrayList<>();
            for (Definition view : views) {
                Optional<ViewOutline.Stored> stored = Optional.empty();
                if (view.isStored()) {
                    Optional<Build> build = job.shelf().find(view, job);
                    stored = Optional.of(ViewOutline.Stored.of(build, checker.standing(view, build)));
                }
                outlines.add(ViewOutline.of(view, stored, graph));
            }
            return new Outlines(outlines, graph.notes());
        }
    }

    /** The same graph as the lines of a tree. */
    public Result tree(Optional<String> view) {
        return graph(view, GraphListings::tree);
    }

    /**
     * Brings one view or all up to date, each after the materialized views that it reads, with the least work.
     *
     * @param full whether to compute all rows anew; with a name, only those of that view
     */
    public Refresh refresh(Optional<String> view, boolean full) {
        InForce inForce = history.inForce();
        List<Definition> views = chosen(view, inForce);
        if (view.isPresent() && !views.get(0).isStored()) {
            throw invalidArgument("The view " + views.get(0).name()
                    + " is not materialized: it is computed each time that it is read."
                    + " `weft view refresh` without a name refreshes all that are.");
        }
        Refresher refresher = jobs.refresher(inForce, progress, cancellation);
        List<Refreshed> done =
                refresher.refresh(views.stream().filter(Definition::isStored).toList(), full);
        jobs.tidyViews(cancellation);
        jobs.log(Activity.of("view refresh", view.stream().toList()).withFlag("full", full));
        return new Refresh(
                new Result(ViewListings.refreshed(done, refresher.notes())),
                done.stream()
                        .filter(Refreshed.Failed.class::isInstance)
                        .map(Refreshed::view)
                        .toList(),
                refresher.offers().stream()
                        .map(it -> new CostlyReview(it.view(), it.cost(), it.why(), it.note()))
                        .toList());
    }

    private Result graph(Optional<String> view, BiFunction<ViewGraph, List<ViewGraph.Node>, Answer> listing) {
        try (Job job = jobs.start(cancellation)) {
            List<Definition> views = chosen(view, job.inForce());
            ViewGraph graph = new ViewGraph(job.shelf(), job, views);
            return new Result(
                    listing.apply(graph, views.stream().map(graph::node).toList()));
        }
    }

    private static List<Definition> chosen(Optional<String> typed, InForce inForce) {
        List<Definition> all = inForce.all(Definition.Kind.VIEW).stream()
                .sorted(Comparator.comparing(Definition::name))
                .toList();
        if (typed.isEmpty()) {
            return all;
        }
        List<String> names = all.stream().map(Definition::name).toList();
        return List.of(Name.joined(Name.split(typed.get()))
                .pick(names)
                .flatMap(inForce::named)
                .orElseThrow(() -> new WeftException(
                        ErrorCode.UNKNOWN_TABLE,
                        "There is no view " + typed.get() + "." + Suggestion.didYouMean(typed.get(), names)
                                + " `weft view list` lists them.")));
    }
}
