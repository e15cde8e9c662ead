package dev.weft.mediator.history;

import static dev.weft.adapters.error.WeftException.invalidArgument;

import dev.weft.adapters.error.WeftException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;

/** An undo or a redo that the order of the steps allows. Whether the definitions still work after it is not checked. */
public final class Reversal {
    private final Step target;
    private final Change change;
    private final Timeline before;
    private final Timeline after;

    private Reversal(Timeline before, String author, Step target, Change change) {
        this.target = target;
        this.change = change;
        this.before = before;
        this.after = before.with(author, change);
        name().ifPresent(this::checkName);
    }

    /** Takes back a named step, or else the author's last that is in force. */
    public static Reversal undo(Timeline now, String author, OptionalLong named) {
        Step target = named.isPresent()
                ? find(now, named.getAsLong())
                : lastChange(now, author)
                        .orElseThrow(() -> invalidArgument("There is nothing to undo: no change by " + author
                                + " is in force on this branch. `weft undo STEP` takes back anyone's."));
        now.undoneBy(target).ifPresent(undo -> {
            throw invalidArgument("Step " + target.id() + " is already undone, by step " + undo.id() + ". `weft redo "
                    + target.id() + "` brings it back.");
        });
        target.change().whyFinal().ifPresent(why -> {
            throw invalidArgument(
                    "Step " + target.id() + " (" + target.change().describe() + ") cannot be taken back: " + why
                            + ". Nothing was undone."
                            + changes(now, author).stream()
                                    .filter(step -> step.id() < target.id()
                                            && step.change().whyFinal().isEmpty())
                                    .max(Comparator.comparingLong(Step::id))
                                    .map(step -> " To undo an earlier step, name it: your last before it is `weft undo "
                                            + step.id() + "`.")
                                    .orElse(""));
        });
        return new Reversal(now, author, target, new Change.Undo(target.id()));
    }

    /** Brings back a named step, or else the one that the author undid last. */
    public static Reversal redo(Timeline now, String author, OptionalLong named) {
        Step target = named.isPresent()
                ? find(now, named.getAsLong())
                : lastUndone(now, author)
                        .orElseThrow(() -> invalidArgument("There is nothing to redo: no step that " + author
                                + " undid is undone on this branch. `weft redo STEP` brings back any."));
        if (now.undoneBy(target).isEmpty()) {
            throw invalidArgument("Step " + target.id() + " is in force, so there is nothing to redo.");
        }
        return new Reversal(now, author, target, new Change.Redo(target.id()));
    }

    /** The step that goes or comes back. */
    public Step target() {
        return target;
    }

    /** The step to save. */
    public Change change() {
        return change;
    }

    public Timeline before() {
        return before;
    }

    public Timeline after() {
        return after;
    }

    /** The name that the step defines or drops, if it is of such a kind. */
    public Optional<String> name() {
        return nameIn(target);
    }

    /** Why what is read may not change as the user expects. */
    public List<String> caveats() {
        List<String> caveats = new ArrayList<>();
        InForce was = before.inForce();
        InForce now = after.inForce();
        if (was.definitions().equals(now.definitions())
                && was.answers().equals(now.answers())
                && was.links().equals(now.links())
                && was.labels().byMatch().equals(now.labels().byMatch())) {
            caveats.add("Other steps in force say the same or overrule it, so nothing reads differently.");
        }
        if (change instanceof Change.Undo && target.change() instanceof Change.AnswerCells answered) {
            Set<List<Object>> cells = cells(answered);
            before.stepsInForce().stream()
                    .filter(step -> step.change() instanceof Change.WriteBack written
                            && written.stage() == Change.WriteBack.Stage.DONE
                            && step.id() > target.id()
                            && !Collections.disjoint(cells, cells(written.before())))
                    .forEach(step -> caveats.add("Step " + step.id()
                            + " wrote it to the source, which keeps the new value. Correct the cell to change that."));
        }
        return caveats;
    }

    private static Set<List<Object>> cells(Change.AnswerCells answered) {
        return answered.cells().stream()
                .map(cell -> List.<Object>of(cell.table(), cell.row(), cell.column()))
                .collect(Collectors.toSet());
    }

    /** What held when one of the definitions that hold afterwards was saved. It worked then. */
    public InForce whenSaved(Definition definition) {
        Change creating = Change.creating(definition);
        return before.at(after.stepsInForce().stream()
                        .filter(step -> step.change().equals(creating))
                        .mapToLong(Step::id)
                        .max()
                        .orElseThrow())
                .inForce();
    }

    /** The failure that says why this cannot be done. */
    public WeftException refused(String reason) {
        return invalidArgument(
                "Cannot " + (change instanceof Change.Undo ? "undo" : "redo") + " step " + target.id() + ". " + reason);
    }

    private static List<Step> changes(Timeline now, String author) {
        return now.stepsInForce().stream()
                .filter(step -> !step.isPin() && step.author().equals(author))
                .toList();
    }

    /** The author's last step that is in force. */
    public static Optional<Step> lastChange(Timeline now, String author) {
        return changes(now, author).stream().max(Comparator.comparingLong(Step::id));
    }

    /** The step that the author undid last, of those that are still undone. */
    public static Optional<Step> lastUndone(Timeline now, String author) {
        return now.steps().stream()
                .filter(step -> now.undoneBy(step)
                        .filter(undo -> undo.author().equals(author))
                        .isPresent())
                .max(Comparator.comparingLong(
                        step -> now.undoneBy(step).orElseThrow().id()));
    }

    private static Step find(Timeline now, long id) {
        Step step = now.steps().stream()
                .filter(it -> it.id() == id)
                .findFirst()
                .orElseThrow(() -> invalidArgument(
                        "There is no step " + id + " on this branch. `weft history` lists those that are."));
        if (step.isPin()) {
            throw invalidArgument(
                    "Step " + id + " pins a row key. Answers on all branches rest on it, so it is never undone."
                            + " To change a table's key, set it in weft.yaml.");
        }
        if (step.change() instanceof Change.Undo undo) {
            throw invalidArgument("Step " + id + " is itself an undo. `weft redo " + undo.step() + "` reverses it.");
        }
        if (step.change() instanceof Change.Redo redo) {
            throw invalidArgument("Step " + id + " is itself a redo. `weft undo " + redo.step() + "` reverses it.");
        }
        return step;
    }

    /**
     * A step that took a name while it was free must not turn into a replacement of something else. Only the steps on
     * that name next to the target get new neighbours, so only they are looked at.
     */
    private void checkName(String name) {
        List<Step> onName = after.stepsInForce().stream()
                .filter(step -> nameIn(step).filter(name::equalsIgnoreCase).isPresent())
                .toList();
        for (int at = 1; at < onName.size(); at++) {
            Step earlier = onName.get(at - 1);
            Step later = onName.get(at);
            if (earlier.id() <= target.id() && target.id() <= later.id() && clash(earlier, later, name)) {
                Step taker = later.id() == target.id() ? earlier : later;
                throw refused(
                        "The name " + name + " has been taken since, by step " + taker.id() + ". Undo that first.");
            }
        }
    }

    private boolean clash(Step earlier, Step later, String name) {
        Optional<Definition> one = earlier.change().created();
        Optional<Definition> other = later.change().created();
        return one.isPresent() && other.isPresent() && (isOther(one.get(), other.get()) || wasFree(name, later));
    }

    private static boolean isOther(Definition one, Definition other) {
        return one.kind() != other.kind() || !one.name().equals(other.name());
    }

    private boolean wasFree(String name, Step step) {
        return before.at(step.parent()).inForce().named(name).isEmpty();
    }

    /** The name that a step defines or drops. */
    private static Optional<String> nameIn(Step step) {
        return step.change().dropped().or(() -> step.change().created().map(Definition::name));
    }
}
