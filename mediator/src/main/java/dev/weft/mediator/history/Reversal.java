package dev.weft.mediator.history;

import dev.weft.adapters.error.ErrorCode;
import dev.weft.adapters.error.WeftException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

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
        checkName();
    }

    /** Takes back a named step, or else the author's last that is in force. */
    public static Reversal undo(Timeline now, String author, OptionalLong named) {
        Step target = named.isPresent() ? find(now, named.getAsLong()) : lastChange(now, author);
        now.undoneBy(target).ifPresent(undo -> {
            throw refusal("Step " + target.id() + " is already undone, by step " + undo.id() + ". `weft redo "
                    + target.id() + "` brings it back.");
        });
        target.change().whyFinal().ifPresent(why -> {
            throw refusal("Step " + target.id() + " (" + target.change().describe() + ") cannot be taken back: " + why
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
        Step target = named.isPresent() ? find(now, named.getAsLong()) : lastUndone(now, author);
        if (now.undoneBy(target).isEmpty()) {
            throw refusal("Step " + target.id() + " is in force, so there is nothing to redo.");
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
        return refusal(
                "Cannot " + (change instanceof Change.Undo ? "undo" : "redo") + " step " + target.id() + ". " + reason);
    }

    private static List<Step> changes(Timeline now, String author) {
        return now.stepsInForce().stream()
                .filter(step -> !step.isPin() && step.author().equals(author))
                .toList();
    }

    private static Step lastChange(Timeline now, String author) {
        return changes(now, author).stream()
                .max(Comparator.comparingLong(Step::id))
                .orElseThrow(() -> refusal("There is nothing to undo: no change by " + author
                        + " is in force on this branch. `weft undo STEP` takes back anyone's."));
    }

    private static Step lastUndone(Timeline now, String author) {
        return now.steps().stream()
                .filter(step -> now.undoneBy(step)
                        .filter(undo -> undo.author().equals(author))
                        .isPresent())
                .max(Comparator.comparingLong(
                        step -> now.undoneBy(step).orElseThrow().id()))
                .orElseThrow(() -> refusal("There is nothing to redo: no step that " + author
                        + " undid is undone on this branch. `weft redo STEP` brings back any."));
    }

    private static Step find(Timeline now, long id) {
        Step step = now.steps().stream()
                .filter(it -> it.id() == id)
                .findFirst()
                .orElseThrow(() ->
                        refusal("There is no step " + id + " on this branch. `weft history` lists those that are."));
        if (step.isPin()) {
            throw refusal("Step " + id + " pins a row key. Answers on all branches rest on it, so it is never undone."
                    + " To change a table's key, set it in weft.yaml.");
        }
        if (step.change() instanceof Change.Undo undo) {
            throw refusal("Step " + id + " is itself an undo. `weft redo " + undo.step() + "` reverses it.");
        }
        if (step.change() instanceof Change.Redo redo) {
            throw refusal("Step " + id + " is itself a redo. `weft undo " + redo.step() + "` reverses it.");
        }
        return step;
    }

    /** A later step that took a name while it was free must not turn into a replacement of what comes back. */
    private void checkName() {
        Optional<String> name = nameIn(target);
        if (name.isEmpty()) {
            return;
        }
        Optional<Definition> held = Optional.empty();
        boolean isNext = true;
        for (Step step : after.stepsInForce()) {
            if (nameIn(step).filter(name.get()::equalsIgnoreCase).isEmpty()) {
                continue;
            }
            Optional<Definition> created = created(step);
            if (step.id() > target.id()) {
                if (held.isPresent()
                        && created.isPresent()
                        && (isOther(held.get(), created.get()) || (isNext && wasFree(name.get(), step)))) {
                    throw refused("The name " + name.get() + " has been taken since, by step " + step.id()
                            + ". Undo that first.");
                }
                isNext = false;
            }
            held = created;
        }
    }

    private static boolean isOther(Definition one, Definition other) {
        return one.kind() != other.kind() || !one.name().equals(other.name());
    }

    private boolean wasFree(String name, Step step) {
        return before.at(step.parent()).inForce().named(name).isEmpty();
    }

    /** The name that a step defines or drops. */
    private static Optional<String> nameIn(Step step) {
        if (step.change() instanceof Change.Drop drop) {
            return Optional.of(drop.name());
        }
        return step.change() instanceof Change.DropView drop
                ? Optional.of(drop.name())
                : created(step).map(Definition::name);
    }

    private static Optional<Definition> created(Step step) {
        return InForce.NOTHING.with(step.change()).definitions().stream().findFirst();
    }

    private static WeftException refusal(String message) {
        return new WeftException(ErrorCode.INVALID_ARGUMENT, message);
    }
}
