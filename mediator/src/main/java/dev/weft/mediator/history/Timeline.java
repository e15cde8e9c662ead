package dev.weft.mediator.history;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The steps on the way to one step, with every pin, and which of them are undone there. */
public final class Timeline {
    static final Timeline EMPTY = new Timeline(0, List.of());

    private final long head;
    private final List<Step> steps;

    /** The step that undid each, by the undone step's number. */
    private final Map<Long, Step> undone = new HashMap<>();

    private Timeline(long head, List<Step> steps) {
        this.head = head;
        this.steps = List.copyOf(steps);
        for (Step step : steps) {
            if (step.change() instanceof Change.Undo undo) {
                undone.put(undo.step(), step);
            } else if (step.change() instanceof Change.Redo redo) {
                undone.remove(redo.step());
            }
        }
    }

    /** The way to a step, out of steps that include it and come oldest first. */
    static Timeline to(long head, List<Step> all) {
        Set<Long> way = new HashSet<>(Set.of(head));
        for (int at = all.size() - 1; at >= 0; at--) {
            if (way.contains(all.get(at).id())) {
                way.add(all.get(at).parent());
            }
        }
        return new Timeline(
                head,
                all.stream()
                        .filter(step -> step.isPin() || way.contains(step.id()))
                        .toList());
    }

    /** The last step, pins aside, or 0 before the first. */
    long head() {
        return head;
    }

    /** All of them, oldest first. */
    public List<Step> steps() {
        return steps;
    }

    /** Those that count, oldest first: none that is undone, and no undo or redo. */
    public List<Step> stepsInForce() {
        return steps.stream()
                .filter(step -> !step.isUndoOrRedo() && !undone.containsKey(step.id()))
                .toList();
    }

    /** The step that undid this one, unless it is in force. */
    public Optional<Step> undoneBy(Step step) {
        return Optional.ofNullable(undone.get(step.id()));
    }

    public InForce inForce() {
        return InForce.at(head, stepsInForce());
    }

    /** As it was at an earlier step on the way. */
    Timeline at(long step) {
        return to(step, steps);
    }

    /** As it would be with one more step, which gets a number that no saved step has, so no cache takes it for one. */
    Timeline with(String author, Change change) {
        List<Step> more = new ArrayList<>(steps);
        more.add(new Step(-1, head, author, Instant.EPOCH, change));
        return new Timeline(-1, more);
    }
}
