package dev.weft.mediator;

import com.google.common.collect.Lists;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Definition;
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
 * @param toUndo what the caller's plain undo would take back
 * @param toRedo what their plain redo would bring back
 */
public record StepPage(
        String branch,
        List<Entry> steps,
        int number,
        int pages,
        int total,
        Optional<Entry> toUndo,
        Optional<Entry> toRedo) {
    /**
     * One step.
     *
     * @param sql the body of the view or declaration that it saved
     * @param isReversible whether undo and redo apply to its kind
     * @param undoneBy the step that took it back
     */
    public record Entry(
            long id,
            Instant time,
            String author,
            String change,
            Optional<String> sql,
            boolean isReversible,
            Optional<Long> undoneBy) {}

    static StepPage of(Tree tree, String author, int asked, int size) {
        Timeline timeline = tree.timeline(tree.current());
        List<List<Step>> pages = Lists.partition(Lists.reverse(timeline.steps()), size);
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
                timeline.steps().size(),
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
                step.created().map(Definition::body),
                !step.isPin() && !step.isUndoOrRedo() && change.whyFinal().isEmpty(),
                timeline.undoneBy(step).map(Step::id));
    }
}
