package dev.weft.mediator;

import com.google.common.collect.Lists;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Reversal;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.history.Timeline;
import dev.weft.mediator.history.Tree;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Some of the current branch's steps, newest first.
 *
 * @param number counts from 1, and is the nearest that there is to the one asked for
 * @param total the steps on all pages
 * @param pins how many steps pin a row key, whether they are listed or not
 * @param toUndo what the caller's plain undo would take back
 * @param toRedo what their plain redo would bring back
 */
public record StepPage(
        String branch,
        List<Entry> steps,
        int number,
        int pages,
        int total,
        int pins,
        Optional<Entry> toUndo,
        Optional<Entry> toRedo) {
    /**
     * One step.
     *
     * @param isReversible whether undo and redo apply to its kind
     * @param undoneBy the step that took it back
     */
    public record Entry(
            long id, Instant time, String author, String change, boolean isReversible, Optional<Long> undoneBy) {}

    static StepPage of(Tree tree, String author, int asked, int size, boolean withPins) {
        Timeline timeline = tree.timeline(tree.current());
        List<Step> listed = timeline.steps().stream()
                .filter(step -> withPins || !step.isPin())
                .toList();
        List<List<Step>> pages = Lists.partition(Lists.reverse(listed), size);
        int number = Math.max(1, Math.min(asked, pages.size()));
        return new StepPage(
                tree.current().name(),
                pages.isEmpty()
                        ? List.of()
                        : pages.get(number - 1).stream()
                                .map(step -> entry(step, timeline))
                                .toList(),
                number,
                pages.size(),
                listed.size(),
                (int) timeline.steps().stream().filter(Step::isPin).count(),
                Reversal.lastChange(timeline, author)
                        .map(step -> entry(step, timeline))
                        .filter(Entry::isReversible),
                Reversal.lastUndone(timeline, author).map(step -> entry(step, timeline)));
    }

    private static Entry entry(Step step, Timeline timeline) {
        Change change = step.change();
        return new Entry(
                step.id(),
                step.time(),
                step.author(),
                change.describe(),
                !step.isPin() && !step.isUndoOrRedo() && change.whyFinal().isEmpty(),
                timeline.undoneBy(step).map(Step::id));
    }
}
