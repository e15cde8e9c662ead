package dev.weft.mediator.workflow;

import dev.weft.mediator.history.Activity;
import dev.weft.mediator.history.ActivityLog;
import dev.weft.mediator.history.Change;
import dev.weft.mediator.history.Step;
import dev.weft.mediator.history.Timeline;
import dev.weft.mediator.workflow.script.Verb;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The steps in force on a branch and the reads that were made on the way, in the order in which they happened. Pins are left out: each workspace chooses its keys, and a correction names the one that it goes by. */
public record Chronicle(Timeline timeline, List<ActivityLog.Entry> log) {
    /**
     * Tells of each in turn.
     *
     * @param reads also hears the names, in lower case, of what was defined then by steps that are undone now
     */
    void play(Consumer<Step> steps, BiConsumer<Activity, Set<String>> reads) {
        List<Step> way = timeline.steps().stream().filter(step -> !step.isPin()).toList();
        Deque<ActivityLog.Entry> waiting = readsOn(way);
        Map<Long, String> undoneNames = new HashMap<>();
        Set<String> undone = new HashSet<>();
        for (Step step : way) {
            while (!waiting.isEmpty() && waiting.peek().step() < step.id()) {
                reads.accept(waiting.pop().activity(), undone);
            }
            if (step.change() instanceof Change.Undo undo) {
                undone.remove(undoneNames.get(undo.step()));
            } else if (step.change() instanceof Change.Redo redo) {
                Optional.ofNullable(undoneNames.get(redo.step())).ifPresent(undone::add);
            } else if (timeline.undoneBy(step).isEmpty()) {
                steps.accept(step);
            } else {
                step.change()
                        .created()
                        .map(definition -> definition.name().toLowerCase(Locale.ROOT))
                        .ifPresent(name -> {
                            undoneNames.put(step.id(), name);
                            undone.add(name);
                        });
            }
        }
        waiting.forEach(entry -> reads.accept(entry.activity(), undone));
    }

    /** A profile serves all branches, so it counts wherever it was made. */
    private Deque<ActivityLog.Entry> readsOn(List<Step> way) {
        Set<Long> ids = way.stream().map(Step::id).collect(Collectors.toSet());
        return log.stream()
                .filter(entry -> entry.step() == 0
                        || ids.contains(entry.step())
                        || entry.activity().command().equals(Verb.PROFILE.toString()))
                .sorted(Comparator.comparingLong(ActivityLog.Entry::step))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }
}
