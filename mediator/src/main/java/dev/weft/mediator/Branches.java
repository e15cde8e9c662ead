package dev.weft.mediator;

import dev.weft.adapters.data.Cancellation;
import dev.weft.adapters.data.Progress;
import dev.weft.mediator.catalog.Replanning;
import dev.weft.mediator.definition.ReversalChecks;
import dev.weft.mediator.history.Branch;
import dev.weft.mediator.history.History;
import dev.weft.mediator.history.Reversal;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.history.Timeline;
import dev.weft.mediator.history.Tree;
import dev.weft.mediator.inspect.RowDifference;
import dev.weft.mediator.job.Jobs;
import dev.weft.mediator.listing.StepListings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Moves about in the history: undoes and redoes steps, makes branches and compares them. No call deletes a step. The
 * current branch is the workspace's, so a switch holds for everyone who uses it.
 *
 * <pre>{@code
 * Branches branches = weft.branches(Progress.NONE, new Cancellation());
 * branches.create("trial", OptionalLong.empty(), true);
 * branches.undo(OptionalLong.empty());
 * Result rows = branches.diffRows("main", Optional.empty(), "crm.customers");
 * }</pre>
 */
public final class Branches {
    private final Jobs jobs;
    private final History history;
    private final Progress progress;
    private final Cancellation cancellation;

    Branches(Jobs jobs, Progress progress, Cancellation cancellation) {
        this.jobs = jobs;
        this.history = jobs.history();
        this.progress = progress;
        this.cancellation = cancellation;
    }

    /** Takes back a step, or else the caller's last change that is in force. All others stay in force. */
    public Result undo(OptionalLong step) {
        return reverse("Undid", now -> Reversal.undo(now, history.author(), step));
    }

    /** Brings back a step in its old place in the order, or else the one that the caller undid last. */
    public Result redo(OptionalLong step) {
        return reverse("Redid", now -> Reversal.redo(now, history.author(), step));
    }

    private Result reverse(String done, Function<Timeline, Reversal> choose) {
        List<Reversal> tried = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Step saved = history.extend(now -> {
                    Reversal reversal = choose.apply(now);
                    tried.add(reversal);
                    notes.clear();
                    notes.addAll(new ReversalChecks(jobs, cancellation).check(reversal));
                    return Optional.of(reversal.change());
                })
                .orElseThrow();
        Reversal reversal = tried.get(tried.size() - 1);
        Step target = reversal.target();
        notes.add(
                0,
                done + " step " + target.id() + " (" + target.change().describe() + "), as step " + saved.id() + ".");
        notes.addAll(reversal.caveats());
        notes.addAll(catchUp(reversal.before()));
        return Result.done(notes);
    }

    /** The branches, and the step that each points at. */
    public Result list() {
        return new Result(StepListings.branches(history.tree()));
    }

    /**
     * One page of the current branch's steps, where a page has so many.
     *
     * @param withPins whether to list those that pin a row key, of which a profile makes one for each table
     */
    public StepPage steps(int page, int size, boolean withPins) {
        return StepPage.of(history.tree(), history.author(), page, size, withPins);
    }

    /** The steps of all branches, also those that no branch leads to any more. */
    public Result allSteps() {
        return new Result(StepListings.all(history.tree()));
    }

    /**
     * Makes a branch.
     *
     * @param at the step to begin at; by default, where the current branch is
     * @param switches whether it also becomes the current branch
     */
    public Result create(String name, OptionalLong at, boolean switches) {
        History left = history.staying();
        Timeline before = left.timeline();
        String made =
                "Made the branch " + name + " " + place(history.branching().create(name, at, switches));
        if (!switches) {
            return Result.done(
                    List.of(made + ". You are still on " + left.branch() + "; `weft switch " + name + "` goes to it."));
        }
        return arrived(made + ", and switched to it.", before);
    }

    /** Makes a branch the current one. */
    public Result switchTo(String name) {
        Timeline before = history.timeline();
        Branch branch = history.branching().switchTo(name);
        return branch.isCurrent()
                ? Result.done(List.of("You are already on " + branch.name() + "."))
                : arrived("Switched to " + branch.name() + ", " + place(branch) + ".", before);
    }

    /** Forgets the name of a branch. Its steps stay. */
    public Result delete(String name) {
        Branch gone = history.branching().delete(name);
        return Result.done(List.of("Deleted the branch " + gone.name() + ". Its steps are kept: `weft branch "
                + gone.name() + " --at " + gone.head() + "` brings it back."));
    }

    /**
     * The steps that are in force on only one of two branches.
     *
     * @param one a branch, or the number of a step
     * @param other the same; by default, the current branch
     */
    public Result diff(String one, Optional<String> other) {
        Tree tree = history.tree();
        return new Result(StepListings.difference(tree, tree.resolve(one), orCurrent(tree, other)));
    }

    /**
     * The rows that a query gives more often on one of two branches than on the other. They stream.
     *
     * @param query SQL, or the name of a table or view
     */
    public Result diffRows(String one, Optional<String> other, String query) {
        Tree tree = history.tree();
        return new Result(jobs.timed(
                Optional.empty(),
                cancellation,
                timer -> Replanning.run(() -> new RowDifference(jobs, query, progress, timer)
                        .between(side(tree, tree.resolve(one)), side(tree, orCurrent(tree, other))))));
    }

    private static RowDifference.Side side(Tree tree, Branch branch) {
        return new RowDifference.Side(branch.name(), tree.timeline(branch).inForce());
    }

    private static Branch orCurrent(Tree tree, Optional<String> named) {
        return named.map(tree::resolve).orElseGet(tree::current);
    }

    private static String place(Branch branch) {
        return branch.head() == 0 ? "before the first step" : "at step " + branch.head();
    }

    private Result arrived(String said, Timeline before) {
        List<String> notes = new ArrayList<>(List.of(said));
        notes.addAll(catchUp(before));
        return Result.done(notes);
    }

    /** There is one index for all branches, and its profiles see corrections. */
    private List<String> catchUp(Timeline left) {
        return jobs.profileRun(progress, cancellation)
                .follow(left.inForce().answers(), history.inForce().answers());
    }
}
